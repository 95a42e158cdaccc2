// Times are milliseconds since 1970. This file alone knows about time zones.
import { createRequire } from 'node:module';
import type * as Luxon from 'luxon';
import { MilepostError } from './errors.js';
import { remember } from './remember.js';

export const MS_PER_MINUTE = 60_000;
export const MS_PER_DAY = 86_400_000;
const MOST_REMEMBERED = 100_000;

let luxon: typeof Luxon | undefined;
/** Most routes name no time, and should not wait for the library to load. */
const dateTime = (): typeof Luxon.DateTime =>
  (luxon ??= createRequire(import.meta.url)('luxon') as typeof Luxon).DateTime;

/**
 * Reads ISO 8601, as local time in `zone` unless it has an offset, and gives it back with one.
 * A date alone is the start of that day, or its end if `isEnd`.
 */
export function withOffset(field: string, text: string, zone: string, isEnd = false): string {
  // An unescaped "+" in a query string arrives as a space.
  const iso = text
    .toUpperCase()
    .replace(/^(.{10}) /, '$1T')
    .replace(' ', '+');
  const parsed = dateTime().fromISO(iso, { zone, setZone: true });
  if (!parsed.isValid) throw new MilepostError('invalid_request', `${field}: There is no such time as ${text}.`);
  // 9999-12-31 stands for "no end", and the day after it has no four-digit year.
  const addsDay = isEnd && !iso.includes('T') && iso !== '9999-12-31';
  return parsed.plus({ days: addsDay ? 1 : 0 }).toISO({ suppressMilliseconds: true });
}

export function readTime(field: string, text: string, zone: string, isEnd = false): number {
  return Date.parse(withOffset(field, text, zone, isEnd));
}

const instants = new Map<string, number>();

/** When clocks in `zone` show what clocks in UTC show at `wallClock`. */
export function atWallClock(wallClock: number, zone: string): number {
  if (instants.size > MOST_REMEMBERED) instants.clear();
  return remember(instants, `${zone} ${wallClock}`, () =>
    dateTime().fromMillis(wallClock, { zone: 'utc' }).setZone(zone, { keepLocalTime: true }).toMillis(),
  );
}
