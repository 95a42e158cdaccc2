import type { Condition } from '../map/facts.js';
import type { Timetable } from '../timetable.js';
import { timetablesOf } from './periods.js';
import { compareSize, type Family, type Vehicle } from './vehicle.js';

/** From one time to another, both included. An instant is a window too. */
export interface Window {
  from: number;
  until: number;
}

export const ALL_TIME: Window = { from: -Infinity, until: Infinity };

/** `holiday` holds on some kinds of day and not on others, and the map has no calendar of holidays. */
export type Truth = 'holds' | 'fails' | 'holiday' | 'unread';

const ORDERS = { '<': [-1], '<=': [-1, 0], '=': [0], '>=': [0, 1], '>': [1] };

/**
 * Tells what a condition may come to, for a vehicle in a window of time. For one vehicle at one instant there is one
 * answer. It notes how long its answers stay as they are.
 */
export class Judge {
  /** The first time in the window at which an answer changes. */
  changesAt = Infinity;
  /** The answers for the window's start hold throughout this time. */
  readonly steady = { start: -Infinity, end: Infinity };

  constructor(
    readonly vehicle: Vehicle | Family,
    private readonly zone: string,
    private readonly window: Window,
  ) {}

  /** Leaves aside whether it is only for traffic to a stop. */
  truths(condition: Condition): Truth[] {
    const { circumstances = [], sizes = [], periods, unread } = condition;
    const { size, hazmat } = this.vehicle;
    const asksLoad = circumstances.includes('hazmat');
    const fits =
      !size || sizes.every((part) => ORDERS[part.is].includes(compareSize(size[part.dimension], part.value)));
    const isForOthers = circumstances.includes('weather') || circumstances.includes('others');
    if (!fits || isForOthers || (asksLoad && hazmat === false)) return ['fails'];

    const truths = periods ? this.inTime(timetablesOf(condition, this.zone)) : ['holds' as const];
    if (!size && (asksLoad || sizes.length > 0)) truths.push('fails');
    return truths.map((truth) => (unread && truth !== 'fails' ? 'unread' : truth));
  }

  private inTime(timetables: Timetable[]): Truth[] {
    const states = timetables.map((timetable) => this.statesOf(timetable));
    const [mayHold, mayFail] = [true, false].map((wanted) => states.map((state) => state.includes(wanted)));
    const truths: Truth[] = [];
    if (mayHold.every(Boolean)) truths.push('holds');
    if (mayFail.every(Boolean)) truths.push('fails');
    if (states.length > 1 && mayHold.some(Boolean) && mayFail.some(Boolean)) truths.push('holiday');
    return truths;
  }

  private statesOf(timetable: Timetable): boolean[] {
    const { from, until } = this.window;
    if (from === -Infinity) {
      this.changesAt = from;
      return [true, false];
    }
    const { isInForce, start, end } = timetable.spanAt(from);
    this.steady.start = Math.max(this.steady.start, start);
    this.steady.end = Math.min(this.steady.end, end);
    const change = timetable.nextChange(from, until);
    this.changesAt = Math.min(this.changesAt, change);
    return change === Infinity ? [isInForce] : [true, false];
  }
}
