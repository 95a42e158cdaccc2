// Reads when a DATEX II record is in force.
import { readTime } from '../../time.js';
import type { ClosureRequest, Window } from '../schema.js';
import { optionalDate } from './date-text.js';
import { checkRecordCount, invalid } from './records.js';
import { readSchedule } from './schedule-text.js';
import { badValue } from './values.js';
import { childOf, childrenOf, childText, type Element, findAll, textIn, textsIn } from './xml.js';

export type Span = Pick<ClosureRequest, 'from' | 'until' | 'schedule'>;

const RECURRENCES = ['recurringTimePeriodOfDay', 'recurringDayWeekMonthPeriod', 'recurringSpecialDay'];
const WEEKS_IN_MONTH = 5;
const MONTHS_IN_YEAR = 12;

/** Only to compare times of one record, which share their zone if they name none. */
const instant = (time: string): number => readTime('validity', time, 'utc');
export const startOf = ({ from }: Span): number => (from === undefined ? -Infinity : instant(from));
export const endOf = ({ until }: Span): number => (until === undefined ? Infinity : instant(until));

function spanIn(element: Element | undefined, start = 'startOfPeriod', end = 'endOfPeriod'): Span {
  return { from: optionalDate(start, childText(element, start)), until: optionalDate(end, childText(element, end)) };
}

/** The part of `span` within `bounds`, if there is one. */
function clip(span: Span, bounds: Span): Span[] {
  const from = startOf(span) > startOf(bounds) ? span.from : bounds.from;
  const until = endOf(span) < endOf(bounds) ? span.until : bounds.until;
  return startOf({ from }) < endOf({ until }) ? [{ ...span, from, until }] : [];
}

/** An offset is taken as the road's own. UTC is not, and the road's zone is not known here. */
function clockIn(hours: Element, name: string): string {
  const text = childText(hours, name);
  const clock = /^(\d\d:\d\d)(:[\d.]+)?([+-](?!00:00)\d\d:\d\d)?$/.exec(text ?? '')?.[1];
  if (!clock) throw badValue(name, text, "Give a time of day on the road's own clock, not in UTC.");
  return clock === '23:59' ? '24:00' : clock;
}

function scheduleOf(period: Element): Window[] | undefined {
  if (!childOf(period, ...RECURRENCES)) return undefined;
  const namesSome = (name: string, all: number): boolean => new Set(textsIn(period, name)).size % all !== 0;
  if (
    namesSome('applicableWeek', WEEKS_IN_MONTH) ||
    namesSome('applicableMonth', MONTHS_IN_YEAR) ||
    findAll(
      period,
      'recurringSpecialDay',
      'applicableDayWithinMonth',
      'applicableCalenderWeekWithinMonth',
      'applicableInstanceOfDayWithinMonth',
    ).length > 0
  ) {
    throw invalid('It recurs by month, week of the month or special day. Only weekly schedules can be read.');
  }
  const days = textsIn(period, 'applicableDay').join() || 'daily';
  const hours = childrenOf(period, 'recurringTimePeriodOfDay').map(
    (range) => `${clockIn(range, 'startTimeOfPeriod')}-${clockIn(range, 'endTimeOfPeriod')}`,
  );
  return readSchedule(`${days} ${hours.join()}`);
}

function without(spans: Span[], exception: Element): Span[] {
  if (childOf(exception, ...RECURRENCES))
    throw invalid('It has a recurring exception. Only exceptions between two times can be read.');
  const { from, until } = spanIn(exception);
  const outside: Span[] = [...(from ? [{ until: from }] : []), ...(until ? [{ from: until }] : [])];
  return outside.length > 0 ? spans.flatMap((span) => outside.flatMap((bounds) => clip(span, bounds))) : spans;
}

export function spansOf(record: Element, publishedAt: string | undefined): Span[] {
  const validity = childOf(record, 'validity');
  const times = childOf(validity, 'validityTimeSpecification');
  const overall = spanIn(times, 'overallStartTime', 'overallEndTime');
  if (startOf(overall) >= endOf(overall)) throw invalid('Its overallEndTime is not after its overallStartTime.');
  // "active" overrides the times: what is still active after its planned end has no known end.
  const isActive = textIn(validity, 'validityStatus') === 'active';
  const isOverdue = isActive && endOf(overall) <= startOf({ from: optionalDate('publicationTime', publishedAt) });
  if (isOverdue || ['true', '1'].includes(textIn(validity, 'overrunning') ?? '')) overall.until = undefined;
  const periods = childrenOf(times, 'validPeriod');
  const exceptions = childrenOf(times, 'exceptionPeriod');
  checkRecordCount((periods.length + exceptions.length) * exceptions.length);
  const spans = periods.flatMap((period) => clip({ ...spanIn(period), schedule: scheduleOf(period) }, overall));
  return exceptions.reduce(without, periods.length > 0 ? spans : [overall]);
}
