import type { Conditions, LiveCosts } from '../cost/live-costs.js';
import { NONE } from '../map/ids.js';
import type { Search } from '../search/search.js';
import { type Drive, follow } from './drive.js';
import { LegFinder, type Start } from './leg-finder.js';
import type { Place } from './snap.js';
import { type Call, Stops } from './stop.js';

/** The cheapest way to make one call at a stop, back to the start of the route. */
export interface Progress {
  call: Call;
  cost: number;
  /** Tracked only where it matters to a later leg. */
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
}

/** Gives new places for the ends of a leg that has no route, or undefined to give up. */
export type Recovery = (leg: number, ends: Place[], before: Progress[]) => Place[] | undefined;

function isSamePlace(a: Place, b: Place): boolean {
  return a.junction === b.junction && (a.junction !== NONE || (a.road === b.road && a.share === b.share));
}

export const cheapest = (ways: Progress[]): Progress => ways.reduce((a, b) => (b.cost < a.cost ? b : a));

/** Finds the cheapest route through stops in order. How it calls at one stop may depend on the legs after it. */
export class TripPlanner {
  private readonly stops: Stops;
  private readonly legs: LegFinder;

  constructor(
    readonly costs: LiveCosts,
    readonly search: Search,
    private readonly turnAtStops: boolean,
    readonly horizonMs: number,
  ) {
    this.stops = new Stops(costs);
    this.legs = new LegFinder(costs, search, horizonMs);
  }

  with(conditions: Conditions, search = this.search): TripPlanner {
    return new TripPlanner(this.costs.with(conditions), search, this.turnAtStops, this.horizonMs);
  }

  /** The same planner with no horizon, for a trip that takes hours anyway. */
  forLongTrips(): TripPlanner {
    return new TripPlanner(this.costs, this.search, this.turnAtStops, Infinity);
  }

  plan(snapped: readonly Place[], recover?: Recovery): Trip | undefined {
    const places = [...snapped];
    const reached: Progress[][] = [];
    for (let stop = 0; stop < places.length; stop++) {
      if (stop === 0) reached[0] = this.begin(places[0], 0);
      else reached[stop] = this.extend(reached[stop - 1], places[stop - 1], places[stop], stop === places.length - 1);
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
    return { cost: last.cost, drives: drives.reverse(), legCosts: legCosts.reverse(), places };
  }

  begin(place: Place, elapsed: number): Progress[] {
    return [{ call: this.stops.callAtEnd(place), cost: 0, elapsed }];
  }

  /** The ways to call at `to`. Empty if there is none. */
  extend(before: Progress[], from: Place, to: Place, isLast = true): Progress[] {
    if (isSamePlace(from, to)) return before.map((previous) => ({ ...previous, drive: undefined, previous }));

    // Searches count in 30 bits, so each leg starts again from nothing.
    const { cost: base, elapsed } = cheapest(before);
    const starts: Start<Progress>[] = [];
    for (const origin of before) {
      for (const departure of origin.call.departures)
        starts.push({ departure, cost: origin.cost - base, elapsed: origin.elapsed, origin });
    }
    const reached: Progress[] = [];
    for (const call of isLast ? [this.stops.callAtEnd(to)] : this.stops.callsOnTheWay(to, this.turnAtStops, elapsed)) {
      const drive = this.legs.find(starts, call.arrivals, to.position);
      if (!drive) continue;
      const arrival = !isLast && this.costs.isTimed ? follow(this.costs, drive, drive.elapsed) : 0;
      reached.push({ call, cost: base + drive.cost, elapsed: arrival, drive, previous: drive.origin });
    }
    return reached;
  }
}
