import { INFINITE, LOCAL_ZONE_PENALTY } from '../cost/cost-model.js';
import type { LiveCosts } from '../cost/live-costs.js';
import { arrivalsAt, departuresFrom } from '../queries/calls.js';
import { type Drive, follow } from '../queries/drive.js';
import { foundAlong, sourceFor, type Start, startsOf, targetsFor } from '../queries/leg-ends.js';
import { logTrip } from '../queries/trip-log.js';
import type { Trip } from '../queries/trip.js';
import type { Path, Problem } from '../search/search.js';
import { MOST_STRETCH } from './candidate.js';

/** How many local zones a trip enters. Its cost alone cannot tell, because a long trip costs as much as a penalty. */
function penaltiesOf(costs: LiveCosts, trip: Trip): number {
  if (trip.cost < LOCAL_ZONE_PENALTY) return 0;
  const { meters, milliseconds } = logTrip(costs, trip);
  return Math.round((trip.cost - (costs.base.objective === 'time' ? milliseconds : 100 * meters)) / LOCAL_ZONE_PENALTY);
}

/** A trip of one leg, as a search problem whose ceiling is the stretch allowed. */
export class WholeLeg {
  readonly problem: Problem;
  /** The main route's cost apart from its penalties, which would swamp any share of it. */
  readonly size: number;
  /** The most that an alternative may cost apart from penalties. */
  readonly reach: number;
  private readonly penalties: number;
  /** As for any leg, the clock stops. Otherwise a penalty would count as hours, for which no metric holds. */
  private readonly clockStopsAt: number;
  private readonly starts: Start[];
  private readonly targets: ReturnType<typeof targetsFor>;

  constructor(
    costs: LiveCosts,
    readonly main: Trip,
    readonly drive: Drive,
    horizonMs: number,
  ) {
    const [from, to] = main.places;
    this.penalties = penaltiesOf(costs, main);
    this.size = main.cost - this.penalties * LOCAL_ZONE_PENALTY;
    this.reach = Math.floor((1 + MOST_STRETCH) * this.size);
    const longestMs = costs.base.objective === 'time' ? this.reach : (1 + MOST_STRETCH) * follow(costs, drive, 0);
    this.clockStopsAt = Math.max(horizonMs, longestMs);
    this.starts = startsOf(departuresFrom(costs, from, 0));
    this.targets = targetsFor(costs, arrivalsAt(costs, to));
    this.problem = {
      costs: costs.with({ clockStopsAt: this.clockStopsAt }),
      sources: this.starts.map((start) => sourceFor(costs, start)),
      targets: this.targets,
      goal: to.position,
      ceiling: Math.min(main.cost - this.size + this.reach + 1, INFINITE),
    };
  }

  driveAlong(path: Path): Drive {
    return foundAlong(path, this.starts, this.problem.sources, this.targets);
  }

  tripOf(drive: Drive, cost: number): Trip {
    const { places, stopsMs } = this.main;
    return { cost, drives: [drive], legCosts: [cost], places, stopsMs };
  }

  /** Whether it takes the main route's number of penalties, and ends before the clock stops. */
  isComparable(trip: Trip, drive: Drive): boolean {
    const { costs } = this.problem;
    if (penaltiesOf(costs, trip) !== this.penalties) return false;
    return costs.base.objective === 'time' || !costs.isTimed || follow(costs, drive, 0) <= this.clockStopsAt;
  }
}
