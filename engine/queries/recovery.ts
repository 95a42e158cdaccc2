import type { Effect } from '../closures/effects.js';
import { NO_CLOSURES } from '../cost/live-costs.js';
import { MilepostError } from '../errors.js';
import type { RoadMap } from '../map/road-map.js';
import { blame } from './blame.js';
import { follow } from './drive.js';
import { closuresAround, openPlacesNear } from './open-places.js';
import type { Point } from './requests.js';
import { closureNames } from './notices.js';
import type { Place, Snapper } from './snap.js';
import { cheapest, type Progress, type Trip, type TripPlanner } from './trip.js';

/** Moves the ends of a leg that has no route, where the rules allow it, and otherwise says why there is none. */
class LegRecovery {
  /** By stop: the closures that it was moved off. */
  readonly movedOff = new Map<number, Effect[]>();
  /** By stop: the open places that it has not tried yet. */
  private readonly untried = new Map<number, Place[]>();

  constructor(
    private readonly map: RoadMap,
    private readonly snapper: Snapper,
    private readonly planner: TripPlanner,
    private readonly points: readonly Point[],
  ) {}

  /** Undefined if the leg is so long that it must be planned again with no horizon. */
  recover(leg: number, ends: Place[], before: Progress[]): Place[] | undefined {
    const { planner } = this;
    const { elapsed } = cheapest(before);
    const unclosed = planner.with(NO_CLOSURES);
    const usual = planner.costs.hasClosures ? unclosed.extend(before, ends[0], ends[1]).at(0) : undefined;
    if (!usual) {
      const choices = ends.map((end, side) => [end, this.snapper.offFragment(this.points[leg + side], end) ?? end]);
      // With one end that may move there is nothing to choose, and if that does not help the leg fails again.
      if (choices.filter(([end, moved]) => moved !== end).length === 1) return choices.map(([, moved]) => moved);
      return this.firstConnected(unclosed, ends, choices, elapsed) ?? this.fail(leg, []);
    }

    const arrival = usual.drive ? follow(planner.costs, usual.drive, elapsed) : elapsed;
    if (planner.costs.isTimed && arrival - elapsed > planner.horizonMs / 2) return undefined;
    const choices = ends.map((end, side) => this.offClosure(leg + side, end, side === 0 ? elapsed : arrival));
    const moved =
      this.firstConnected(planner, ends, choices, elapsed) ??
      this.fail(leg, blame(planner, this.snapper, ends, before, usual));
    // A stop in mid-route may have to move again for its other leg, but never back.
    moved.forEach((place, side) => {
      const places = this.untried.get(leg + side);
      places?.splice(0, places.indexOf(place) + 1);
    });
    return moved;
  }

  private offClosure(stop: number, place: Place, elapsed: number): Place[] {
    const untried = this.untried.get(stop);
    if (untried) return [place, ...untried];
    const { costs } = this.planner;
    const closures = closuresAround(costs, place, elapsed);
    if (closures.length === 0) return [place];
    const places = openPlacesNear(this.map, this.snapper, costs, this.points[stop], elapsed);
    this.movedOff.set(stop, closures);
    this.untried.set(stop, places);
    return places;
  }

  /** Of the new pairs of ends, the nearest to the points given that has a route. */
  private firstConnected(
    planner: TripPlanner,
    ends: Place[],
    [froms, tos]: Place[][],
    elapsed: number,
  ): Place[] | undefined {
    const distance = ([from, to]: Place[]): number => this.snapper.score(from) + this.snapper.score(to);
    return froms
      .flatMap((from) => tos.map((to) => [from, to]))
      .filter(([from, to]) => from !== ends[0] || to !== ends[1])
      .sort((a, b) => distance(a) - distance(b))
      .find(([from, to]) => planner.extend(planner.begin(from, elapsed), from, to).length > 0);
  }

  private fail(leg: number, closures: Effect[]): never {
    const [from, to] = [leg, leg + 1].map(
      (stop) => `point ${stop + 1} (${this.points[stop].lat},${this.points[stop].lon})`,
    );
    const message =
      closures.length > 0
        ? `The way from ${from} to ${to} is blocked by ${closureNames(closures)}. Try another time, or move a point.`
        : `No road that a car may use leads from ${from} to ${to}. Move a point to a connected road, or import a larger area.`;
    const blockedBy = closures.map(({ id, reason }) => ({ kind: 'closure', id, reason }));
    throw new MilepostError('no_route', message, { leg, blockedBy });
  }
}

/** Plans a trip, moving stops where it must. Throws `no_route`. */
export function planWithRecovery(
  map: RoadMap,
  snapper: Snapper,
  planner: TripPlanner,
  points: readonly Point[],
  snapped: Place[],
): { trip: Trip; planner: TripPlanner; movedOff?: Map<number, Effect[]> } {
  let recovery: LegRecovery | undefined;
  const trip = planner.plan(snapped, (...failure) =>
    (recovery ??= new LegRecovery(map, snapper, planner, points)).recover(...failure),
  );
  return trip
    ? { trip, planner, movedOff: recovery?.movedOff }
    : planWithRecovery(map, snapper, planner.forLongTrips(), points, snapped);
}
