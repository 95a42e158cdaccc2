// Lays out the days and hours of a map's timed rule.
import type { Condition, Period } from '../map/facts.js';
import { remember } from '../remember.js';
import { MINUTES_PER_DAY, MS_PER_DAY } from '../time.js';
import { type Schedule, Timetable, weekdayOf } from '../timetable.js';

type Holiday = NonNullable<Period['holidays']>[number];
type Hours = ReturnType<Schedule>;

/** A date with no year is below this. */
const YEAR = 10_000;

function isWithinDates([from, until]: [number, number], day: number): boolean {
  const calendar = new Date(day * MS_PER_DAY);
  const year = from < YEAR ? 0 : calendar.getUTCFullYear();
  const date = year * YEAR + (calendar.getUTCMonth() + 1) * 100 + calendar.getUTCDate();
  return from <= until ? date >= from && date <= until : from < YEAR && (date >= from || date <= until);
}

function covers({ dates, weekdays, holidays }: Period, day: number, holiday: Holiday | undefined): boolean {
  if (dates && !dates.some((range) => isWithinDates(range, day))) return false;
  const isWeekday = weekdays?.includes(weekdayOf(day));
  if (!holidays) return isWeekday ?? true;
  const isHoliday = holiday !== undefined && holidays.includes(holiday);
  // "Su,PH" adds the holidays to Sunday, where "SH Mo-Fr" is the weekdays within them.
  return holidays.includes('public') ? isHoliday || isWeekday === true : isHoliday && isWeekday !== false;
}

function without(hours: Hours, [offFrom, offUntil]: Hours[number]): Hours {
  const pieces = hours.flatMap(([from, until]): Hours => [
    [from, Math.min(until, offFrom)],
    [Math.max(from, offUntil), until],
  ]);
  return pieces.filter(([from, until]) => from < until);
}

const daysOf = ({ dates, weekdays, holidays }: Period): string => JSON.stringify({ dates, weekdays, holidays });

function scheduleOf(periods: Period[], holiday: Holiday | undefined): Schedule {
  // "07:00-09:00; 16:00-18:00" is meant as both, though by the letter the second overrides the first.
  const adds = periods.map(
    (period, index) => period.adds ?? [{}, periods.at(index - 1) ?? {}].map(daysOf).includes(daysOf(period)),
  );
  return (day) =>
    periods.reduce<Hours>((hours, period, index) => {
      if (!covers(period, day, holiday)) return hours;
      if (period.off) return period.minutes?.reduce(without, hours) ?? [];
      return [...(adds[index] ? hours : []), ...(period.minutes ?? [[0, MINUTES_PER_DAY]])];
    }, []);
}

const known = new Map<string, Timetable[]>();

/** One for ordinary days, and one for each kind of holiday that the condition names, as if every day were one. */
export function timetablesOf({ text, periods = [] }: Condition, zone: string): Timetable[] {
  return remember(known, `${zone} ${text}`, () =>
    [undefined, ...new Set(periods.flatMap(({ holidays = [] }) => holidays))].map(
      (holiday) => new Timetable(zone, scheduleOf(periods, holiday)),
    ),
  );
}
