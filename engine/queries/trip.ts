import type { LiveCosts } from '../cost/live-costs.js';
import { NONE } from '../map/ids.js';
import type { Search } from '../search/search.js';
import { callsOnTheWay, type Departure, departuresFrom, freeCall } from './calls.js';
import { type Drive, follow } from './drive.js';
import type { Start } from './leg-ends.js';
import { LegFinder } from './leg-finder.js';
import type { Point } from './requests.js';
import type { Place } from './snap.js';

/** The cheapest way to make one call at a stop, back to the start of the route. */
export interface Progress {
  /** None at the last stop. */
  departures: Departure[];
  cost: number;
  /** On leaving. Tracked only where it matters to a later leg. */
  elapsed: number;
  /** Absent at the start, and where the stop is in the same place as the one before. */
  drive?: Drive;
  previous?: Progress;
}

export interface Trip {
  cost: number;
  /** By leg. */
  drives: (Drive | undefined)[];
  legCosts: number[];
  /** By stop: where it is, after any move. */
  places: Place[];
  /** By stop: the time spent there. */
  stopsMs: readonly number[];
  /** By stop: what was asked for, where directions are to say which side of the road it is on. */
  points?: Point[];
}

export interface TripRules {
  turnAtStops: boolean;
  horizonMs: number;
  stopsMs: readonly number[];
}

/** Gives new places for the ends of a leg that has no route, or undefined to give up. */
export type Recovery = (leg: number, ends: Place[], before: Progress[]) => Place[] | undefined;

export function isSamePlace(a: Place, b: Place): boolean {
  if (a.junction !== b.junction || a.onlyEdge !== b.onlyEdge) return false;
  return a.junction !== NONE || (a.road === b.road && a.share === b.share);
}

export const cheapest = (ways: Progress[]): Progress => ways.reduce((a, b) => (b.cost < a.cost ? b : a));

/** Finds the cheapest route through stops in order. How it calls at one stop may depend on the legs after it. */
export class TripPlanner {
  private readonly legs: LegFinder;

  constructor(
    readonly costs: LiveCosts,
    readonly search: Search,
    readonly rules: TripRules,
  ) {
    this.legs = new LegFinder(costs, search, rules.horizonMs);
  }

  with(costs: LiveCosts, search = this.search): TripPlanner {
    return new TripPlanner(costs, search, this.rules);
  }

  /** The same planner with no horizon, for a trip that takes hours anyway. */
  forLongTrips(): TripPlanner {
    return new TripPlanner(this.costs, this.search, { ...this.rules, horizonMs: Infinity });
  }

  plan(snapped: readonly Place[], recover?: Recovery): Trip | undefined {
    const { stopsMs } = this.rules;
    const places = [...snapped];
    const reached: Progress[][] = [];
    for (let stop = 0; stop < places.length; stop++) {
      const stopMs = stop < places.length - 1 ? stopsMs[stop] : undefined;
      if (stop === 0) reached[0] = this.begin(places[0], 0);
      else reached[stop] = this.extend(reached[stop - 1], places[stop - 1], places[stop], stopMs);
      if (reached[stop].length > 0) continue;

      const from = places[stop - 1];
      const moved = recover?.(stop - 1, [from, places[stop]], reached[stop - 1]);
      if (!moved) return undefined;
      places.splice(stop - 1, 2, ...moved);
      stop -= moved[0] === from ? 1 : 2;
    }
    const last = cheapest(reached[places.length - 1]);
    const drives: Trip['drives'] = [];
    const legCosts: number[] = [];
    for (let progress = last; progress.previous; progress = progress.previous) {
      drives.push(progress.drive);
      legCosts.push(progress.cost - progress.previous.cost);
    }
    return { cost: last.cost, drives: drives.reverse(), legCosts: legCosts.reverse(), places, stopsMs };
  }

  begin(place: Place, elapsed: number): Progress[] {
    return [{ departures: departuresFrom(this.costs, place, elapsed), cost: 0, elapsed }];
  }

  /** The cheapest way from a place where the vehicle may leave in any direction. */
  between(from: Place, to: Place, elapsed: number): Progress | undefined {
    return this.extend(this.begin(from, elapsed), from, to).at(0);
  }

  /** The ways to call at `to`, which is the last stop unless a time is spent there. Empty if there is none. */
  extend(before: Progress[], from: Place, to: Place, stopMs?: number): Progress[] {
    if (isSamePlace(from, to)) {
      return before.map((previous) => ({
        ...previous,
        elapsed: previous.elapsed + (stopMs ?? 0),
        drive: undefined,
        previous,
      }));
    }

    // Searches count in 30 bits, so each leg starts again from nothing.
    const { costs } = this;
    const base = cheapest(before).cost;
    const starts: Start<Progress>[] = [];
    for (const origin of before) {
      for (const departure of origin.departures)
        starts.push({ departure, cost: origin.cost - base, elapsed: origin.elapsed, origin });
    }
    const isLast = stopMs === undefined;
    const reached: Progress[] = [];
    for (const call of isLast ? [freeCall(costs, to)] : callsOnTheWay(costs, to, this.rules.turnAtStops)) {
      const drive = this.legs.find(starts, call.arrivals, to.position);
      if (!drive) continue;
      const elapsed = !isLast && costs.isTimed ? follow(costs, drive, drive.elapsed) + stopMs : 0;
      const departures = isLast ? [] : call.departures(elapsed);
      reached.push({ departures, cost: base + drive.cost, elapsed, drive, previous: drive.origin });
    }
    return reached;
  }
}
