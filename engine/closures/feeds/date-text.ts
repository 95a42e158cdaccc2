// Rewrites dates as ISO 8601, from the forms in which people and spreadsheets write them.
import { time } from '../../queries/fields.js';
import { quote } from '../../queries/validate.js';
import { withOffset } from '../../time.js';
import { invalid } from './records.js';
import { badValue, isAbsent, textOf } from './values.js';

export type DateOrder = 'dayFirst' | 'monthFirst';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const YEAR_FIRST = /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)(?!\d)/;
const DOTTED = /^(?<day>\d\d?)\. ?(?<month>\d\d?)\. ?(?<year>\d{4})/;
const DAY_AND_NAME = /^(?<day>\d\d?)[ -](?<month>[a-z]{3,9})[ -](?<year>\d{4})/i;
const NAME_AND_DAY = /^(?<month>[a-z]{3,9}) (?<day>\d\d?),? (?<year>\d{4})/i;
const EITHER_ORDER = /^(\d\d?)[/-](\d\d?)[/-](\d{4})/;
const CLOCK = /^(?:T|,? )(\d\d?)[:.](\d\d)(?:[:.](\d\d(?:[.,]\d{1,9})?))? ?([AP]M)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/;

const twoDigits = (number: string | number): string => String(number).padStart(2, '0');

function evidentOrder(value: unknown): DateOrder | undefined {
  const [, first = 0, second = 0] = EITHER_ORDER.exec(textOf(value) ?? '')?.map(Number) ?? [];
  if (first > 12 === second > 12) return undefined;
  return first > 12 ? 'dayFirst' : 'monthFirst';
}

/** The order that a file's dates prove, if they prove one and only one. */
export function settledOrder(dates: unknown[]): DateOrder | undefined {
  const orders = [...new Set(dates.flatMap((date) => evidentOrder(date) ?? []))];
  return orders.length === 1 ? orders[0] : undefined;
}

function withYearFirst(field: string, text: string, fileOrder: DateOrder | undefined): string {
  return text.replace(EITHER_ORDER, (_, first: string, second: string, year: string) => {
    const order = evidentOrder(text) ?? fileOrder;
    if (!order && Number(first) !== Number(second)) {
      throw invalid(`${field} ${quote(text)} could have the day or the month first. Write it as year-month-day.`);
    }
    return order === 'dayFirst' ? `${year}-${second}-${first}` : `${year}-${first}-${second}`;
  });
}

function isoClock(text: string): string | undefined {
  if (text === '') return '';
  const [, hour, minute, second, half, zone = ''] = (CLOCK.exec(text.toUpperCase()) ?? []) as (string | undefined)[];
  if (hour === undefined || minute === undefined || (half && Number(hour) > 12)) return undefined;
  const hours = half ? (Number(hour) % 12) + (half === 'PM' ? 12 : 0) : hour;
  return `T${twoDigits(hours)}:${minute}${second ? `:${second}` : ''}${zone.replace(/UTC|GMT/, 'Z')}`;
}

function isoTime(text: string): string | undefined {
  const date = YEAR_FIRST.exec(text) ?? DOTTED.exec(text) ?? DAY_AND_NAME.exec(text) ?? NAME_AND_DAY.exec(text);
  const clock = date ? isoClock(text.slice(date[0].length)) : undefined;
  if (!date?.groups || clock === undefined) return undefined;
  const { year, month, day } = date.groups;
  const monthNumber = Number(month) || MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
  return `${year}-${twoDigits(monthNumber)}-${twoDigits(day)}${clock}`;
}

export function readDate(field: string, value: unknown, order?: DateOrder): string {
  const iso = isoTime(withYearFirst(field, textOf(value)?.replace(/\s+/g, ' ') ?? '', order));
  if (iso === undefined || !time.safeParse(iso).success) {
    throw badValue(field, value, 'Give a time such as 2027-03-01 or 2027-03-01 07:30.');
  }
  // Throws for a date that no calendar has. The zone does not matter for that.
  withOffset(field, iso, 'utc');
  return iso;
}

export function optionalDate(field: string, value: unknown): string | undefined {
  return isAbsent(value) ? undefined : readDate(field, value);
}
