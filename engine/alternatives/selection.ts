import { LOCAL_ZONE_PENALTY } from '../cost/cost-model.js';
import type { Vertex } from '../map/ids.js';
import type { Drive } from '../queries/drive.js';
import type { Trip } from '../queries/trip.js';
import { retrace, type Search, type Source } from '../search/search.js';
import { type Candidate, MOST_DETOUR_STRETCH, MOST_SHARED, OPTIMAL_SHARE } from './candidate.js';
import type { Overlap } from './overlap.js';
import { drivingCostAt, hasShortCut } from './short-cut.js';
import type { WholeLeg } from './whole-leg.js';

/** Judges candidates at the true costs, with the cheapest tests first, and keeps those that pass. */
export class Selection {
  readonly trips: Trip[] = [];
  /** Candidates that were lost because they do not cost what their source said. */
  private misled = 0;

  constructor(
    private readonly leg: WholeLeg,
    private readonly overlap: Overlap,
    private readonly search: Search,
    private readonly count: number,
  ) {}

  private get isFull(): boolean {
    return this.trips.length === this.count;
  }

  /** Whether a search at the true costs is worth its time, which is many times the hierarchy's. */
  get wasMisled(): boolean {
    return !this.isFull && this.misled > this.trips.length;
  }

  isOnMain(vertex: Vertex): boolean {
    return this.overlap.isOnMain(vertex);
  }

  /** Whether a path is worth unpacking, when at least `sharedCost` of it lies on the main route. */
  isPromising(cost: number, sharedCost: number): boolean {
    const shared = sharedCost % LOCAL_ZONE_PENALTY;
    return shared <= MOST_SHARED * this.leg.size && this.isFairDetour(cost, shared);
  }

  takeFrom(candidates: Iterable<Candidate>): void {
    const { leg, overlap } = this;
    for (const candidate of candidates) {
      const drive = leg.driveAlong(candidate.path);
      if (!this.isDistinct(drive) || !this.isSensible(candidate)) continue;
      const trip = leg.tripOf(drive, candidate.path.cost);
      if (!leg.isComparable(trip, drive)) continue;
      this.trips.push(trip);
      if (this.isFull) return;
      overlap.add(drive);
    }
  }

  private isDistinct(drive: Drive): boolean {
    const { overlap } = this;
    return !overlap.sharesMoreThan(MOST_SHARED, drive) && !overlap.hasLoop(drive);
  }

  private isSensible(candidate: Candidate): boolean {
    const { problem } = this.leg;
    const { path } = candidate;
    const passed: Source[] = [];
    if (retrace(problem, path, passed).cost !== path.cost) {
      this.misled++;
      return false;
    }
    let own = 0;
    for (let step = 0; step < passed.length; step++)
      if (!this.isOnMain(passed[step].vertex)) own += drivingCostAt(passed, step);
    const shared = this.leg.size + this.extraCost(path.cost) - own;
    return (
      this.isFairDetour(path.cost, shared) && !hasShortCut(this.search, problem, candidate, passed, OPTIMAL_SHARE * own)
    );
  }

  private isFairDetour(cost: number, shared: number): boolean {
    return this.extraCost(cost) <= MOST_DETOUR_STRETCH * (this.leg.size - shared);
  }

  private extraCost(cost: number): number {
    return cost - this.leg.main.cost;
  }
}
