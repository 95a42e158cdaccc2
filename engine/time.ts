// Times are milliseconds since 1970. This file alone knows about time zones.
import { createRequire } from 'node:module';
import type * as Luxon from 'luxon';
import { MilepostError } from './errors.js';
import { remember } from './remember.js';

export const MS_PER_MINUTE = 60_000;
export const MINUTES_PER_DAY = 1440;
export const MS_PER_DAY = 86_400_000;
const MOST_REMEMBERED = 100_000;

let luxon: typeof Luxon | undefined;
/** Loaded on first use, which most commands that do not route never get to. */
const dateTime = (): typeof Luxon.DateTime =>
  (luxon ??= createRequire(import.meta.url)('luxon') as typeof Luxon).DateTime;

const instants = new Map<string, number>();

/** The library takes longer over a time than a route takes, and the same times come again and again. */
function instant(key: string, compute: () => number): number {
  if (instants.size > MOST_REMEMBERED) instants.clear();
  return remember(instants, key, compute);
}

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
  return instant(`${zone} ${text} ${String(isEnd)}`, () => Date.parse(withOffset(field, text, zone, isEnd)));
}

/** When clocks in `zone` show what clocks in UTC show at `wallClock`. */
export function atWallClock(wallClock: number, zone: string): number {
  return instant(`${zone} ${wallClock}`, () =>
    dateTime().fromMillis(wallClock, { zone: 'utc' }).setZone(zone, { keepLocalTime: true }).toMillis(),
  );
}

/** Clocks change only on a whole quarter of an hour. */
const OFFSET_STEP_MS = 15 * MS_PER_MINUTE;
const twoDigits = (value: number): string => (value < 10 ? `0${value}` : String(value));
const quarters = new Map<string, Map<number, { head: string; minute: number; tail: string }>>();

/** ISO 8601 to the second, as clocks in `zone` show it. */
export function localTime(time: number, zone: string): string {
  const rounded = Math.round(time / 1000) * 1000;
  const quarter = Math.floor(rounded / OFFSET_STEP_MS);
  const known = remember(quarters, zone, () => new Map());
  if (known.size > MOST_REMEMBERED) known.clear();
  const { head, minute, tail } = remember(known, quarter, () => {
    const start = dateTime().fromMillis(quarter * OFFSET_STEP_MS, { zone });
    return {
      head: `${start.toISODate() ?? ''}T${twoDigits(start.hour)}:`,
      minute: start.minute,
      tail: start.toFormat('ZZ'),
    };
  });
  const seconds = (rounded - quarter * OFFSET_STEP_MS) / 1000;
  return `${head}${twoDigits(minute + Math.floor(seconds / 60))}:${twoDigits(seconds % 60)}${tail}`;
}
