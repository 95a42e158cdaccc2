import { atWallClock, MS_PER_DAY, MS_PER_MINUTE } from '../time.js';
import { type ClosureTerms, WEEKDAYS, type Window } from './schema.js';

/** A time during which a closure stays in force, or stays out of force. It includes its start and not its end. */
export interface Span {
  isInForce: boolean;
  start: number;
  end: number;
}

/** 1 January 1970 was a Thursday. */
const WEEKDAY_OF_DAY_0 = 3;
/** A schedule is laid out this far each way from the time that is asked about. */
const LOOK_DAYS = 8;

function clockMs(text: string): number {
  const [hours, minutes] = text.split(':').map(Number);
  return (hours * 60 + minutes) * MS_PER_MINUTE;
}

/** When a closure is in force. */
export class Timetable {
  readonly from: number;
  readonly until: number;
  readonly isAlways: boolean;
  private readonly schedule: Window[] | undefined;
  /** Searches ask about nearly the same time again and again. */
  private last: Span = { isInForce: false, start: 0, end: 0 };

  constructor(
    { from, until, schedule }: ClosureTerms,
    private readonly zone: string,
  ) {
    this.from = from ? Date.parse(from) : -Infinity;
    this.until = until ? Date.parse(until) : Infinity;
    this.schedule = schedule;
    this.isAlways = !from && !until && !schedule;
  }

  spanAt(time: number): Span {
    if (time < this.last.start || time >= this.last.end) this.last = this.findSpan(time);
    return this.last;
  }

  isEverInForce(start: number, end: number): boolean {
    const last = Math.min(end, this.until);
    // With no start, any week will do for a schedule; the one before the end is sure to be within bounds.
    let time = Math.max(start, this.from);
    if (time === -Infinity) time = Math.min(last, Date.now()) - LOOK_DAYS * MS_PER_DAY;
    for (; time < last; time = this.spanAt(time).end) if (this.spanAt(time).isInForce) return true;
    return false;
  }

  private findSpan(time: number): Span {
    if (time < this.from) return { isInForce: false, start: -Infinity, end: this.from };
    if (time >= this.until) return { isInForce: false, start: this.until, end: Infinity };
    const span = this.schedule
      ? this.findWindow(this.schedule, time)
      : { isInForce: true, start: -Infinity, end: Infinity };
    return { ...span, start: Math.max(span.start, this.from), end: Math.min(span.end, this.until) };
  }

  private findWindow(schedule: Window[], time: number): Span {
    const today = Math.floor(time / MS_PER_DAY);
    const windows: [number, number][] = [];
    for (let day = today - LOOK_DAYS; day <= today + LOOK_DAYS; day++) {
      for (const { days, from, until } of schedule) {
        if (days && !days.includes(WEEKDAYS.at((day + WEEKDAY_OF_DAY_0) % 7) ?? 'mon')) continue;
        const [start, end] = [clockMs(from), clockMs(until)];
        const at = (clock: number): number => atWallClock(day * MS_PER_DAY + clock, this.zone);
        windows.push([at(start), at(end > start ? end : end + MS_PER_DAY)]);
      }
    }
    // Windows that touch make one span. A schedule has one every week, so some lie on each side of the time.
    let [start, end] = [-Infinity, -Infinity];
    for (const [opens, closes] of windows.sort((a, b) => a[0] - b[0])) {
      if (opens > end && opens > time)
        return end > time ? { isInForce: true, start, end } : { isInForce: false, start: end, end: opens };
      if (opens > end) start = opens;
      end = Math.max(end, closes);
    }
    return end > time ? { isInForce: true, start, end } : { isInForce: false, start: end, end: time + MS_PER_DAY };
  }
}
