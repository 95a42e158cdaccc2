import { atWallClock, MS_PER_DAY, MS_PER_MINUTE } from './time.js';

/** A time during which a rule stays in force, or stays out of force. It includes its start and not its end. */
export interface Span {
  isInForce: boolean;
  start: number;
  end: number;
}

/** Gives a day's hours, as minutes after its local midnight. Days count from 1 January 1970. */
export type Schedule = (day: number) => [number, number][];

/** A schedule is laid out this far each way from the time that is asked about. */
const LOOK_DAYS = 8;
/** Hours that begin on a day further off than that may reach this far into the layout. */
const SPILL_DAYS = 3;

/** 0 is Monday. 1 January 1970 was a Thursday. */
export const weekdayOf = (day: number): number => (((day + 3) % 7) + 7) % 7;

/** When a closure or a timed rule is in force. */
export class Timetable {
  readonly isAlways: boolean;
  /** Searches ask about nearly the same time again and again. */
  private last: Span = { isInForce: false, start: 0, end: 0 };

  constructor(
    private readonly zone: string,
    private readonly schedule?: Schedule,
    readonly from = -Infinity,
    readonly until = Infinity,
  ) {
    this.isAlways = from === -Infinity && until === Infinity && !schedule;
  }

  /** A span of many days may be given in parts. */
  spanAt(time: number): Span {
    if (time < this.last.start || time >= this.last.end) this.last = this.findSpan(time);
    return this.last;
  }

  /** The first time after `start`, up to `end`, at which it comes into force or goes out of it. Infinity if there is none. */
  nextChange(start: number, end: number): number {
    const { isInForce } = this.spanAt(start);
    for (let time = this.spanAt(start).end; time <= end && time < Infinity; time = this.spanAt(time).end) {
      if (this.spanAt(time).isInForce !== isInForce) return time;
    }
    return Infinity;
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
    if (!this.schedule) return { isInForce: true, start: this.from, end: this.until };
    const today = Math.floor(time / MS_PER_DAY);
    const { isInForce, start, end } = this.findHours(this.schedule, today, time);
    const sure = LOOK_DAYS - SPILL_DAYS;
    return {
      isInForce,
      start: Math.max(start, this.from, (today - sure) * MS_PER_DAY),
      end: Math.min(end, this.until, (today + sure) * MS_PER_DAY),
    };
  }

  private findHours(schedule: Schedule, today: number, time: number): Span {
    const hours: number[][] = [];
    for (let day = today - LOOK_DAYS; day <= today + LOOK_DAYS; day++) {
      const at = (minutes: number): number => atWallClock(day * MS_PER_DAY + minutes * MS_PER_MINUTE, this.zone);
      for (const range of schedule(day)) hours.push(range.map(at));
    }
    // Hours that touch make one span.
    let [start, end, next] = [-Infinity, -Infinity, Infinity];
    for (const [opens, closes] of hours.sort((a, b) => a[0] - b[0])) {
      if (opens > end && opens > time) {
        next = opens;
        break;
      }
      if (opens > end) start = opens;
      end = Math.max(end, closes);
    }
    return end > time ? { isInForce: true, start, end } : { isInForce: false, start: end, end: next };
  }
}
