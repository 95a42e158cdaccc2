import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Background, Work } from '../background.js';
import { MilepostError } from '../errors.js';
import { fields, fileContent } from '../queries/fields.js';
import { validate } from '../queries/validate.js';
import type { FeedOptions, FeedReport } from './api.js';
import type { ClosureState } from './closure-state.js';
import type { FeedRecord } from './feeds/feed.js';
import { readFeed } from './feeds/read-feed.js';
import type { ClosureLayer } from './layer.js';
import { makeRecord } from './placing.js';
import { type ClosureRecord, editFor } from './record.js';
import { closureId, closureRequest } from './schema.js';
import type { Edit } from './store.js';

const sourceError = 'Give a name of up to 60 letters, digits, spaces, dots, dashes and underscores.';
const feedOptions = fields(
  { source: z.string({ error: sourceError }).regex(/^[\p{L}\p{M}\p{N} ._-]{1,60}$/u, { error: sourceError }) },
  'an object with "source"',
);

/** On the second and later closures that one record makes. */
const PART_SUFFIX = /#\d+$/;

interface Resolved {
  records: Map<string, ClosureRecord>;
  /** Ids of records that could not be read or placed. What they closed last time must not reopen for a typing error. */
  failed: Set<string>;
  hasUnreadable: boolean;
  notApplied: FeedReport['notApplied'];
}

/** Stable from one import to the next, so that an unchanged record makes no change. */
function idFor(source: string, record: FeedRecord): string {
  const named = closureId.safeParse(`${source}:${record.id ?? ''}`).data;
  if (record.id && named) return named;
  const content = record.id ?? JSON.stringify('closure' in record ? record.closure : record.where);
  return `${source}:${createHash('sha256').update(content).digest('hex').slice(0, 16)}`;
}

function* resolve(
  layers: () => ClosureLayer[],
  state: ClosureState,
  source: string,
  feed: FeedRecord[],
): Work<Resolved> {
  const resolved: Resolved = { records: new Map(), failed: new Set(), hasUnreadable: false, notApplied: [] };
  const copies = new Map<string, number>();
  let readCount = 0;
  for (const record of feed) {
    const sharedId = idFor(source, record);
    const copy = (copies.get(sharedId) ?? 0) + 1;
    copies.set(sharedId, copy);
    const id = copy > 1 ? `${sharedId.slice(0, 190)}~${copy}` : sharedId;
    const skip = (reason: string, isUnreadable = false): void => {
      resolved.notApplied.push({ where: record.where, ...(record.id ? { id: record.id } : {}), reason });
      if (isUnreadable) resolved.failed.add(id);
      resolved.hasUnreadable ||= isUnreadable;
      if (!isUnreadable) readCount++;
    };
    try {
      if ('skipped' in record) skip(record.skipped, record.isUnreadable);
      else
        resolved.records.set(
          id,
          makeRecord(layers(), id, validate(closureRequest, record.closure), source, state.entries.get(id)?.record),
        );
    } catch (error) {
      if (!(error instanceof MilepostError)) throw error;
      skip(error.message, error.code !== 'off_map');
      resolved.failed.add(id);
    }
    yield;
  }
  if (feed.length > 0 && readCount + resolved.records.size === 0) {
    const [{ where, reason }] = resolved.notApplied;
    throw new MilepostError(
      'invalid_request',
      `No record could be read, so nothing was changed. In ${where}: ${reason}`,
    );
  }
  return resolved;
}

export async function importFeed(
  layers: () => ClosureLayer[],
  state: ClosureState,
  background: Background,
  content: Uint8Array | string,
  options: FeedOptions,
): Promise<FeedReport> {
  const { source } = validate(feedOptions, options);
  const { format, records: feed } = readFeed(validate(fileContent, content));
  state.refresh();
  const { records, failed, hasUnreadable, notApplied } = await background.run(resolve(layers, state, source, feed));

  let edits: Edit[] = [];
  const current = (): ClosureRecord[] =>
    [...state.entries.values()].map(({ record }) => record).filter((record) => record.source === source);
  const flushed = state.write(() => {
    // In a file that people edit, the typing error may be in the id itself, so then nothing is dropped.
    const keepsAll = hasUnreadable && (format === 'csv' || format === 'geojson');
    const isKept = (id: string): boolean =>
      keepsAll || records.has(id) || failed.has(id) || failed.has(id.replace(PART_SUFFIX, ''));
    const dropped = current().filter(({ id }) => !isKept(id));
    edits = [
      ...dropped.map((record): Edit => ({ action: 'deleted', record })),
      ...[...records.values()].flatMap((record) => editFor(record, state.entries.get(record.id)?.record)),
    ];
    return edits;
  });
  const [created, updated, deleted] = ['created', 'updated', 'deleted'].map(
    (kind) => edits.filter(({ action }) => action === kind).length,
  );
  const applied = current().map(({ id }) => id);
  await flushed;
  return { source, format, applied, created, updated, deleted, notApplied };
}
