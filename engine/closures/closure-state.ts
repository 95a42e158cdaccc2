import type { RoadMap } from '../map/road-map.js';
import { type Effect, Effects, effectsOf } from './effects.js';
import { type Closure, type ClosureRecord, drawRoads, type Located, relocate } from './record.js';
import type { ClosureStore, Edit, StoredChange } from './store.js';
import { timetableOf } from './schedule.js';
import type { Timetable } from '../timetable.js';

/** How stale another program's write may be before a request looks for it. */
const POLL_MS = 100;

/** A closure on this map. */
export interface Entry extends Located {
  timetable: Timetable;
  effects: Effect[];
}

type Listener = (change: StoredChange, entry: Entry) => void;

/** The store's closures, laid on one map. Every change, this program's own included, comes in by way of the store. */
export class ClosureState {
  readonly entries = new Map<string, Entry>();
  readonly effects: Effects;
  private readonly listeners = new Set<Listener>();
  private revision = 0;
  private poll?: NodeJS.Timeout;
  private polledAt = performance.now();

  constructor(
    private readonly map: RoadMap,
    readonly store: ClosureStore,
  ) {
    this.effects = new Effects(map.graph.roads.edgeTail.length);
    this.load();
  }

  refreshIfStale(): void {
    if (performance.now() - this.polledAt > POLL_MS) this.refresh();
  }

  refresh(): void {
    if (this.store.letGoIfReplaced()) this.load();
    const applied = this.store.since(this.revision).map((change) => ({ change, entry: this.apply(change) }));
    this.polledAt = performance.now();
    // Listeners hear of a feed's changes only once all of them are in force.
    for (const { change, entry } of applied) for (const listener of this.listeners) listener(change, entry);
  }

  /** `decide` sees the latest closures. Its edits are in force when this returns, and on disk once the promise resolves. */
  write(decide: () => Edit[]): Promise<void> {
    if (this.store.letGoIfReplaced()) this.load();
    this.store.write(() => {
      this.refresh();
      return decide();
    });
    this.refresh();
    return this.store.flush();
  }

  watch(listener: Listener): () => void {
    this.refresh();
    this.listeners.add(listener);
    this.poll ??= setInterval(() => {
      try {
        this.refreshIfStale();
      } catch {
        // The next request meets the same fault, and has someone to report it to.
      }
    }, POLL_MS);
    return () => {
      this.listeners.delete(listener);
      if (this.listeners.size === 0) this.stopPolling();
    };
  }

  close(): void {
    this.stopPolling();
    this.store.close();
  }

  entryFor(record: ClosureRecord): Entry {
    const location = relocate(this.map, record);
    const timetable = timetableOf(record.terms, record.timeZone);
    return { record, location, timetable, effects: effectsOf(record, location.stretches, timetable) };
  }

  show({ record, location, timetable }: Entry): Closure {
    const { id, source, terms, timeZone } = record;
    const now = Date.now();
    const isActive = timetable.spanAt(now).isInForce;
    const isAsMade = location === record.location || location.match === 'none';
    // A copy, so that a caller who edits the reply does not edit the closure.
    return structuredClone({
      id,
      ...(source === undefined ? {} : { source }),
      ...terms,
      timeZone,
      state: isActive ? 'active' : timetable.isEverInForce(now, Infinity) ? 'scheduled' : 'ended',
      match: location.match,
      roads: {
        type: 'FeatureCollection',
        features: isAsMade ? record.roads : drawRoads(this.map, location.stretches, terms),
      },
    });
  }

  private load(): void {
    const { revision, changes } = this.store.snapshot();
    for (const effect of this.effects.all) this.effects.remove(effect);
    this.entries.clear();
    for (const change of changes) this.apply(change);
    this.revision = revision;
  }

  private stopPolling(): void {
    clearInterval(this.poll);
    this.poll = undefined;
  }

  private apply({ revision, action, record }: StoredChange): Entry {
    const before = this.entries.get(record.id);
    for (const effect of before?.effects ?? []) this.effects.remove(effect);
    this.revision = revision;
    if (action === 'deleted') {
      this.entries.delete(record.id);
      return before ?? this.entryFor(record);
    }
    const entry = this.entryFor(record);
    for (const effect of entry.effects) this.effects.add(effect);
    this.entries.set(record.id, entry);
    return entry;
  }
}
