import { randomUUID } from 'node:crypto';
import type { Background } from '../background.js';
import { MilepostError } from '../errors.js';
import { takingTurns } from '../in-turn.js';
import { quote, validate } from '../queries/validate.js';
import { remember } from '../remember.js';
import { readTime } from '../time.js';
import type { ClosureChange, Closures } from './api.js';
import { type ClosureState, entryFor } from './closure-state.js';
import type { ClosureLayer, Entry } from './layer.js';
import { makeRecord, showClosure } from './placing.js';
import { editFor, REPLY_FIELDS } from './record.js';
import {
  changesRequest,
  closureId,
  closureRequest,
  type ClosureTerms,
  type ListRequest,
  listRequest,
} from './schema.js';
import type { StoredChange } from './store.js';

function readTerms(request: unknown): ClosureTerms {
  const isObject = typeof request === 'object' && request !== null && !Array.isArray(request);
  return validate(
    closureRequest,
    isObject ? Object.fromEntries(Object.entries(request).filter(([key]) => !REPLY_FIELDS.includes(key))) : request,
  );
}

function touchesBox({ record }: Entry, [west, south, east, north]: number[]): boolean {
  return record.roads.some(({ geometry: { coordinates } }) =>
    coordinates.slice(1).some(([lon, lat], index) => {
      const [fromLon, fromLat] = coordinates[index];
      return (
        Math.max(lon, fromLon) >= west &&
        Math.min(lon, fromLon) <= east &&
        Math.max(lat, fromLat) >= south &&
        Math.min(lat, fromLat) <= north
      );
    }),
  );
}

function filterFor(request: ListRequest): (entry: Entry) => boolean {
  const { bbox, at, from = at, until, source } = validate(listRequest, request);
  const spans = new Map<string, [number, number]>();
  const spanIn = (zone: string): [number, number] => {
    const start = from ? readTime(at ? 'at' : 'from', from, zone) : -Infinity;
    const end = at ? start + 1 : until ? readTime('until', until, zone, true) : Infinity;
    if (end <= start) throw new MilepostError('invalid_request', 'until: Give a time after "from".');
    return [start, end];
  };
  return (entry) => {
    const { record, timetable } = entry;
    if ((source !== undefined && record.source !== source) || (bbox && !touchesBox(entry, bbox))) return false;
    return (
      !(from ?? until) || timetable.isEverInForce(...remember(spans, record.timeZone, () => spanIn(record.timeZone)))
    );
  };
}

/** `layers` gives those of the maps in use. */
export function createClosures(layers: () => ClosureLayer[], state: ClosureState, background: Background): Closures {
  const inTurn = takingTurns();

  function existing(id: string): Entry {
    state.refresh();
    const entry = state.entries.get(validate(closureId, id));
    if (!entry) throw new MilepostError('not_found', `There is no closure ${quote(id)}.`);
    return entry;
  }

  async function put(id: string, request: unknown): ReturnType<Closures['put']> {
    const before = state.entries.get(validate(closureId, id))?.record;
    const record = makeRecord(layers(), id, readTerms(request), before?.source, before);
    let isNew = false;
    const flushed = state.write(() => {
      isNew = !state.entries.has(id);
      return editFor(record, state.entries.get(id)?.record);
    });
    const entry = state.entries.get(id) ?? entryFor(record);
    await flushed;
    return { closure: showClosure(layers(), entry), isNew };
  }

  const show = ({ revision, action, at, record }: StoredChange): ClosureChange => ({
    revision,
    action,
    at,
    closure: showClosure(layers(), entryFor(record)),
  });

  return {
    add: async (request) => (await put(randomUUID(), request)).closure,
    async put(id, request) {
      state.refresh();
      return put(id, request);
    },
    get: (id) => showClosure(layers(), existing(id)),
    list(request = {}) {
      const accepts = filterFor(request);
      state.refresh();
      return [...state.entries.values()].filter(accepts).map((entry) => showClosure(layers(), entry));
    },
    async remove(id) {
      existing(id);
      await state.write(() => [{ action: 'deleted', record: existing(id).record }]);
    },
    // The readers of XML and CSV are loaded only by a program that needs them.
    import: (feed, options) =>
      inTurn(async () => (await import('./import-feed.js')).importFeed(layers, state, background, feed, options)),
    history(id) {
      const changes = state.store.historyOf(validate(closureId, id));
      if (changes.length === 0) existing(id);
      return changes.map(show);
    },
    changesSince(revision, limit) {
      validate(changesRequest, { revision, limit });
      return state.store.since(revision, limit).map(show);
    },
    watch(listener) {
      const forward = (change: StoredChange): void => {
        // Later, so that a listener's error or its own write cannot disturb the write that it hears of.
        const shown = show(change);
        queueMicrotask(() => {
          listener(shown);
        });
      };
      return state.watch(forward);
    },
  };
}
