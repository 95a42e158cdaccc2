import { MilepostError } from '../errors.js';
import { blame } from './blame.js';
import { departuresFrom } from './calls.js';
import { causeNames } from './cause-text.js';
import { follow } from './drive.js';
import { isSettled } from './open-places.js';
import type { Query } from './query.js';
import type { Cause } from './responses.js';
import type { Place } from './snap.js';
import { type Links, moveEnds, type Stop } from './stop.js';
import { cheapest, type Progress, type Trip, type TripPlanner } from './trip.js';

function noRoute({ vehicle }: Query, stops: Stop[], leg: number, blockedBy: Cause[]): MilepostError {
  const [from, to] = stops.map(({ name, point }) => `${name} (${point.lat},${point.lon})`);
  const remedies = new Set(
    blockedBy.map(({ kind }) => {
      if (kind === 'closure' || kind === 'timed') return 'another time';
      return kind === 'avoid' ? 'avoiding less' : 'another vehicle';
    }),
  );
  const message =
    blockedBy.length > 0
      ? `The way from ${from} to ${to} is blocked by ${causeNames(blockedBy)}. Try ${[...remedies].join(' or ')}, or move a point.`
      : `No road that a ${vehicle.type} may use leads from ${from} to ${to}. Move a point to a connected road, or import a larger area.`;
  return new MilepostError('no_route', message, { leg, blockedBy });
}

/** A leg that has no route. What it would be with nothing in the way takes a slower search, so that waits until it is needed. */
class FailedLeg implements Links {
  private readonly elapsed: number;
  private readonly loose: TripPlanner;
  private lazyUsual?: { progress?: Progress; durationMs: number };
  /** Of the leg once its stops have moved off what shuts them. */
  private movedMs = Infinity;

  constructor(
    private readonly query: Query,
    private readonly planner: TripPlanner,
    private readonly ends: Place[],
    private readonly before: Progress[],
  ) {
    this.elapsed = cheapest(before).elapsed;
    this.loose = planner.with(query.looseCosts());
  }

  /** Whether it must be planned again with no horizon. */
  get isLong(): boolean {
    const most = this.planner.rules.horizonMs / 2;
    return this.planner.costs.isTimed && this.movedMs > most && this.usual.durationMs > most;
  }

  get blockedBy(): Cause[] {
    return blame(this.query, this.planner, this.ends, this.before, this.usual.progress);
  }

  isLoose(): boolean {
    return this.usual.progress !== undefined;
  }

  loosely(from: Place, to: Place): boolean {
    return this.loose.between(from, to, this.elapsed) !== undefined;
  }

  really(from: Place, to: Place): boolean {
    const progress = this.planner.between(from, to, this.elapsed);
    // No leg lasts more milliseconds than it costs.
    if (progress)
      this.movedMs = this.planner.costs.base.objective === 'time' ? progress.cost : this.durationOf(progress);
    return progress !== undefined;
  }

  elapsedAt(side: number): number {
    const { elapsed, planner } = this;
    if (side === 0 || isSettled(planner.costs, this.ends[side], elapsed, elapsed + planner.rules.horizonMs))
      return elapsed;
    return elapsed + this.usual.durationMs;
  }

  private get usual(): { progress?: Progress; durationMs: number } {
    if (this.lazyUsual) return this.lazyUsual;
    const { loose, ends, query } = this;
    const { vertexEdge } = query.map.graph.turns;
    const barredExits = departuresFrom(loose.costs, ends[0], this.elapsed).filter(
      ({ vertex }) => !query.costs.base.isOpen(vertexEdge[vertex]),
    );
    const loosened = this.before.map((progress) => ({
      ...progress,
      departures: [...progress.departures, ...barredExits],
    }));
    const progress = loose.extend(loosened, ends[0], ends[1]).at(0);
    return (this.lazyUsual = { progress, durationMs: this.durationOf(progress) });
  }

  private durationOf(progress: Progress | undefined): number {
    return progress?.drive ? follow(this.planner.costs, progress.drive, this.elapsed) - this.elapsed : 0;
  }
}

/** Plans a trip, moving stops where it must. Throws `no_route`. */
export function planWithRecovery(
  query: Query,
  planner: TripPlanner,
  stops: Stop[],
): { trip: Trip; planner: TripPlanner } {
  const trip = planner.plan(
    stops.map(({ settledPlace }) => settledPlace),
    (leg, ends, before) => {
      const failed = new FailedLeg(query, planner, ends, before);
      const ownStops = stops.slice(leg, leg + 2);
      const moved = moveEnds(query, ownStops, ends, failed);
      if (failed.isLong) return undefined;
      if (moved) return moved;
      throw noRoute(query, ownStops, leg, failed.blockedBy);
    },
  );
  return trip ? { trip, planner } : planWithRecovery(query, planner.forLongTrips(), stops);
}
