import { MINUTES_PER_DAY } from '../time.js';
import { type Schedule, Timetable, weekdayOf } from '../timetable.js';
import { type ClosureTerms, WEEKDAYS, type Window } from './schema.js';

function minutesOf(clock: string): number {
  const [hours, minutes] = clock.split(':').map(Number);
  return hours * 60 + minutes;
}

function weekly(windows: Window[]): Schedule {
  return (day) =>
    windows
      .filter(({ days }) => days?.includes(WEEKDAYS[weekdayOf(day)]) ?? true)
      .map(({ from, until }) => {
        const [start, end] = [minutesOf(from), minutesOf(until)];
        return [start, end > start ? end : end + MINUTES_PER_DAY];
      });
}

export function timetableOf({ from, until, schedule }: ClosureTerms, zone: string): Timetable {
  const [start, end] = [from, until].map((text) => (text ? Date.parse(text) : undefined));
  return new Timetable(zone, schedule && weekly(schedule), start, end);
}
