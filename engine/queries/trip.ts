import { MilepostError } from '../errors.js';
import { NONE } from '../map/ids.js';
import type { Drive, LegFinder, Start } from './leg-finder.js';
import type { Point } from './requests.js';
import type { Place, Snapper } from './snap.js';
import type { Call, Stops } from './stop.js';

/** The cheapest way to make one call at a stop, back to the start of the route. */
interface Progress {
  call: Call;
  cost: number;
  /** Absent at the start, and where the stop is in the same place as the one before. */
  drive?: Drive;
  previous?: Progress;
}

export interface Trip {
  cost: number;
  /** By leg. */
  drives: (Drive | undefined)[];
  /** By stop: where it is, after any move off a fragment. */
  places: Place[];
}

function isSamePlace(a: Place, b: Place): boolean {
  return a.junction === b.junction && (a.junction !== NONE || (a.road === b.road && a.share === b.share));
}

/** Finds the cheapest route through stops in order. How it calls at one stop may depend on the legs after it. */
export class TripPlanner {
  constructor(
    private readonly snapper: Snapper,
    private readonly stops: Stops,
    private readonly legs: LegFinder,
    private readonly turnAtStops: boolean,
  ) {}

  plan(points: readonly Point[], snapped: readonly Place[]): Trip {
    const places = [...snapped];
    const reached: Progress[][] = [];
    for (let stop = 0; stop < places.length;) {
      reached[stop] = stop === 0 ? this.begin(places[0]) : this.extend(reached[stop - 1], places, stop);
      stop = reached[stop].length > 0 ? stop + 1 : this.moveOffFragments(points, places, stop);
    }
    const last = reached[places.length - 1].reduce((a, b) => (b.cost < a.cost ? b : a));
    const drives: Trip['drives'] = [];
    for (let progress = last; progress.previous; progress = progress.previous) drives.push(progress.drive);
    return { cost: last.cost, drives: drives.reverse(), places };
  }

  private begin(place: Place): Progress[] {
    return [{ call: this.stops.callAtEnd(place), cost: 0 }];
  }

  private extend(before: Progress[], places: readonly Place[], stop: number): Progress[] {
    const place = places[stop];
    if (isSamePlace(places[stop - 1], place))
      return before.map((previous) => ({ ...previous, drive: undefined, previous }));

    // Searches count in 30 bits, so each leg starts again from nothing.
    const base = Math.min(...before.map(({ cost }) => cost));
    const starts: Start<Progress>[] = [];
    for (const origin of before) {
      for (const departure of origin.call.departures) starts.push({ departure, cost: origin.cost - base, origin });
    }
    const isLast = stop === places.length - 1;
    const reached: Progress[] = [];
    for (const call of isLast ? [this.stops.callAtEnd(place)] : this.stops.callsOnTheWay(place, this.turnAtStops)) {
      const drive = this.legs.find(starts, call.arrivals, place.position);
      if (drive) reached.push({ call, cost: base + drive.cost, drive, previous: drive.origin });
    }
    return reached;
  }

  /** Moves one end of the failed leg to `stop`, or else both, and returns the first stop that must be reached again. */
  private moveOffFragments(points: readonly Point[], places: Place[], stop: number): number {
    const [from, to] = [places[stop - 1], places[stop]];
    const movedFrom = this.snapper.offFragment(points[stop - 1], from);
    const movedTo = this.snapper.offFragment(points[stop], to);
    const totalOffset = ([a, b]: Place[]): number => a.offsetMeters + b.offsetMeters;
    const options = [
      [from, movedTo],
      [movedFrom, to],
      [movedFrom, movedTo],
    ]
      .filter((ends): ends is Place[] => !ends.includes(undefined))
      .sort((a, b) => totalOffset(a) - totalOffset(b));
    const chosen = options.find((ends) => this.extend(this.begin(ends[0]), ends, 1).length > 0);
    if (!chosen) {
      const name = (index: number): string => `point ${index + 1} (${points[index].lat},${points[index].lon})`;
      const message = `No road that a car may use leads from ${name(stop - 1)} to ${name(stop)}.`;
      const advice = 'Move a point to a connected road, or import a larger area.';
      throw new MilepostError('no_route', `${message} ${advice}`, { leg: stop - 1, blockedBy: [] });
    }
    places.splice(stop - 1, 2, ...chosen);
    return chosen[0] === from ? stop : stop - 1;
  }
}
