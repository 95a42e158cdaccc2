// Finds how far along each road a vehicle gets within each of several limits, on the paths that routes would take.
import { INFINITE, LOCAL_ZONE_PENALTY } from '../cost/cost-model.js';
import type { LiveCosts } from '../cost/live-costs.js';
import { type Edge, NONE, type Road, roadOf, type Turn, type Vertex } from '../map/ids.js';
import type { Stretch } from '../map/stretch.js';
import { arrivalsAt, departuresFrom } from '../queries/calls.js';
import { sourceFor, startsOf, targetsFor } from '../queries/leg-ends.js';
import type { Place } from '../queries/snap.js';
import { NO_BOUND } from '../search/astar.js';
import type { Labels } from '../search/labels.js';
import { Enclaves } from './enclaves.js';
import type { Scratch } from '../hierarchy/live-search.js';

/** More than one road or turn mostly costs: ten minutes, or two kilometres. */
const SLACK = { time: 600_000, distance: 200_000 };

/** A band is the index of the first limit that a place is within. */
export class Reach {
  /** By road: 1 more than the band that holds all of it, or 0. */
  readonly wholeBand: Uint8Array;
  readonly wholeRoads: Road[] = [];
  readonly parts: (Stretch & { band: number })[] = [];
  /** By vertex: the milliseconds or metres between its end and the place. */
  private readonly values: Float64Array;
  private readonly most: number;
  /** Of the costliest path within the limit. Cheaper ones are followed beyond it, or it could claim roads that are theirs. */
  private costOfInterest = 0;
  /** The cost of the first path that ran past the limit. */
  private firstTooFar = INFINITE;

  /** `limits` ascend. */
  constructor(
    private readonly costs: LiveCosts,
    private readonly limits: number[],
    private readonly isByTime: boolean,
  ) {
    this.wholeBand = new Uint8Array(costs.graph.roads.roadWay.length);
    this.values = new Float64Array(costs.graph.vertexCount);
    this.most = limits[limits.length - 1];
  }

  /** Whether a limit ended it, and not the roads. */
  get isCutShort(): boolean {
    return this.firstTooFar < INFINITE;
  }

  from(place: Place, { aStar }: Scratch): this {
    const { costs, values } = this;
    const { vertexEdge, firstTurn, turnHead } = costs.graph.turns;
    const starts = startsOf(departuresFrom(costs, place, 0));
    for (const { departure } of starts) {
      const edge = vertexEdge[departure.vertex];
      values[departure.vertex] = this.measure(NONE, edge, departure.share, 1, 0);
      if (departure.penalty === 0) this.along(edge, departure.share, 1, 0, 0);
    }
    const enclaves = new Enclaves(costs, 'from');
    const sources = starts.map((start) => sourceFor(costs, start));
    const problem = { costs, sources, targets: [], goal: place.position, ceiling: INFINITE };
    aStar.search(problem, NO_BOUND, 'dijkstra', (vertex, labels, elapsed) => {
      const parent = labels.parent[vertex];
      const edge = vertexEdge[vertex];
      if (!this.mayEnter(vertex, labels, enclaves)) return false;
      if (parent !== NONE) {
        const meters = costs.graph.roads.roadLengthMeters[roadOf(edge)];
        values[vertex] = this.isByTime ? elapsed : values[parent] + meters;
        if (values[parent] < this.most) this.enter(labels.parentTurn[vertex], values[parent], values[vertex], elapsed);
      }
      if (!this.goesOn(vertex, labels)) return false;
      // The search enters neither a road with a closure on it nor the start's own, but a stop on their first part is reached.
      for (let turn = firstTurn[vertex]; turn < firstTurn[vertex + 1] && values[vertex] < this.most; turn++) {
        const head = turnHead[turn];
        const isCut = costs.isEventful(turn) && costs.shuts(vertexEdge[head], 0, 1, elapsed);
        if (!isCut && roadOf(vertexEdge[head]) !== place.road) continue;
        if (costs.turnCost(vertex, turn, 0, elapsed) < INFINITE) this.enter(turn, values[vertex], Infinity, elapsed);
      }
      return true;
    });
    return this;
  }

  /** The costs must not depend on the time. */
  to(place: Place, { backward }: Scratch): this {
    const { costs, values } = this;
    const { vertexEdge, turnHead } = costs.graph.turns;
    const arrivals = arrivalsAt(costs, place);
    for (const { vertex, share } of arrivals) this.along(vertexEdge[vertex], share, 0, 0, 0);
    const enclaves = new Enclaves(costs, 'to');
    const targets = targetsFor(costs, arrivals);
    const costOf = (tail: Vertex, turn: Turn, share: number): number => costs.turnCost(tail, turn, share, 0);
    backward.search(targets, costOf, (vertex, labels) => {
      const [parent, turn] = [labels.parent[vertex], labels.parentTurn[vertex]];
      if (!this.mayEnter(vertex, labels, enclaves)) return false;
      const share = parent === NONE ? (targets.find((target) => target.turn === turn)?.share ?? 1) : 1;
      const step = turn === NONE ? 0 : this.measure(turn, vertexEdge[turnHead[turn]], 0, share, 0);
      values[vertex] = step + (parent === NONE ? 0 : values[parent]);
      if (values[vertex] < this.most) this.along(vertexEdge[vertex], 1, 0, values[vertex], 0);
      return this.goesOn(vertex, labels);
    });
    return this;
  }

  /** Once public roads have been followed to the limit, a path with a further penalty counts only where there is no other. */
  private mayEnter(vertex: Vertex, labels: Labels, enclaves: Enclaves): boolean {
    if (labels.cost[vertex] - this.firstTooFar < LOCAL_ZONE_PENALTY / 2) return true;
    return this.costs.base.isLocal(this.costs.graph.turns.vertexEdge[vertex]) || enclaves.has(vertex, labels);
  }

  private goesOn(vertex: Vertex, { cost }: Labels): boolean {
    if (this.values[vertex] < this.most) {
      this.costOfInterest = cost[vertex];
      return true;
    }
    this.firstTooFar = Math.min(this.firstTooFar, cost[vertex]);
    const isCostTheMeasure = this.isByTime ? this.costs.base.isDuration : this.costs.base.objective === 'distance';
    return !isCostTheMeasure && cost[vertex] < this.costOfInterest + SLACK[this.costs.base.objective];
  }

  private measure(turn: Turn, edge: Edge, from: number, to: number, elapsed: number): number {
    const { costs } = this;
    return this.isByTime
      ? costs.durationMs(turn, edge, from, to, elapsed)
      : (to - from) * costs.graph.roads.roadLengthMeters[roadOf(edge)];
  }

  private enter(turn: Turn, before: number, after: number, elapsed: number): void {
    const { base, graph } = this.costs;
    const edge = graph.turns.vertexEdge[graph.turns.turnHead[turn]];
    if (after <= this.limits[0]) this.addWhole(roadOf(edge), 0);
    else this.along(edge, 0, 1, before + (this.isByTime ? base.turnDelayMs(turn) : 0), elapsed, after < Infinity);
  }

  /** From the share `near`, where the value is `start`, toward the share `far` or up to whatever shuts the way. */
  private along(edge: Edge, near: number, far: number, start: number, elapsed: number, isOpen = false): void {
    const { costs, limits } = this;
    let [from, to] = near < far ? [near, far] : [far, near];
    if (!isOpen) {
      if (!costs.base.isOpen(edge, costs.timeAt(elapsed))) return;
      for (const stretch of costs.stretchesOn(edge, from, to, elapsed)) {
        if (!stretch.effect.shuts) continue;
        if (near < far) to = Math.min(to, stretch.from);
        else from = Math.max(from, stretch.to);
      }
    }
    if (from >= to) return;
    const length = this.measure(NONE, edge, from, to, elapsed);
    for (let band = 0; band < limits.length; band++) {
      const covered = Math.min((limits[band] - start) / length, 1) * (to - from);
      if (covered === 1) this.addWhole(roadOf(edge), band);
      else if (covered > 0)
        this.parts.push({ edge, from: near < far ? from : to - covered, to: near < far ? from + covered : to, band });
      if (covered === to - from) return;
    }
  }

  private addWhole(road: Road, band: number): void {
    const known = this.wholeBand[road];
    if (known === 0) this.wholeRoads.push(road);
    if (known === 0 || band < known) this.wholeBand[road] = band + 1;
  }
}
