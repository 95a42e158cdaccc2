// Collects a feed's records, so that one which cannot be read does not stop the others.
import { MilepostError } from '../../errors.js';
import type { ClosureRequest } from '../schema.js';
import type { FeedRecord } from './feed.js';

const MOST_RECORDS = 100_000;

/** A closure, or the reason why something that was understood makes none. */
export type Outcome = ClosureRequest | string;

/** Thrown while a record is read, it makes that record unreadable. Thrown elsewhere, it refuses the file. */
export function invalid(message: string): MilepostError {
  return new MilepostError('invalid_request', message);
}

export function checkRecordCount(count: number): void {
  if (count > MOST_RECORDS) {
    throw new MilepostError('too_large', `The feed has over ${MOST_RECORDS} records. Split it into smaller files.`);
  }
}

export function withoutAbsent<Members extends object>(members: Members): Members {
  return Object.fromEntries(Object.entries(members).filter(([, value]) => value !== undefined)) as Members;
}

export interface Entry {
  id: string | undefined;
  where: string;
  read: () => Outcome[];
}

function recordsOf({ id, where, read }: Entry): FeedRecord[] {
  try {
    return read().map((outcome, index) => ({
      // The first part keeps the plain id, so that it survives when the feed adds a second.
      ...(id !== undefined && { id: index === 0 ? id : `${id}#${index + 1}` }),
      where,
      ...(typeof outcome === 'string' ? { skipped: outcome } : { closure: withoutAbsent(outcome) }),
    }));
  } catch (error) {
    if (!(error instanceof MilepostError) || error.code !== 'invalid_request') throw error;
    return [withoutAbsent({ id, where, skipped: error.message, isUnreadable: true as const })];
  }
}

export function readRecords<Item>(items: Item[], entryOf: (item: Item, number: number) => Entry): FeedRecord[] {
  checkRecordCount(items.length);
  let count = 0;
  return items.flatMap((item, index) => {
    const records = recordsOf(entryOf(item, index + 1));
    checkRecordCount((count += records.length));
    return records;
  });
}
