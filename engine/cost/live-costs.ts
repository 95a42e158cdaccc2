import type { AffectedStretch, Effect, Effects } from '../closures/effects.js';
import type { Graph } from '../map/graph.js';
import { type Edge, NONE, roadOf, type Turn, type Vertex } from '../map/ids.js';
import { type CostModel, INFINITE, LOCAL_ZONE_PENALTY } from './cost-model.js';

/** Driving right up to the end of a closed stretch is not driving on it, whatever the rounding. */
const TOUCH = 1e-9;

export interface Conditions {
  /** Without it, every closure counts as in force. */
  departAt?: number;
  /** A road reached later than this is judged as it is at this time. */
  clockStopsAt?: number;
  /** Without it, all closures count. */
  only?: { has(effect: Effect): boolean; size: number };
  /** Those that are shut right ahead as a leg starts. They stay shut, or the vehicle could circle. */
  staysShut?: ReadonlySet<AffectedStretch>;
  /** Every other way is closed. */
  ways?: ReadonlySet<number>;
}

export const NO_CLOSURES: Conditions = { only: new Set() };

/**
 * The cost model with closures on top. `elapsed` is the milliseconds from departure until the vehicle gets to the
 * part of the road that is asked about; a closure further along it is judged that much later.
 * Adding a closure never lowers a cost; the hierarchy's bounds rest on that.
 */
export class LiveCosts {
  private readonly isAffected: Uint8Array;
  private readonly ways: ReadonlySet<number> | undefined;

  constructor(
    readonly graph: Graph,
    readonly base: CostModel,
    private readonly effects: Effects,
    readonly conditions: Conditions,
  ) {
    this.isAffected = effects.isAffected;
    this.ways = conditions.ways;
  }

  get hasClosures(): boolean {
    return (this.conditions.only ?? this.effects.all).size > 0;
  }

  /** If not, `elapsed` makes no difference and need not be tracked. */
  get isTimed(): boolean {
    return this.effects.areTimed && this.hasClosures;
  }

  with(conditions: Conditions): LiveCosts {
    // Spelt out, because a spread is slow enough to show in every request, and gives each result a shape of its own.
    const old = this.conditions;
    const { departAt = old.departAt, clockStopsAt = old.clockStopsAt, only = old.only } = conditions;
    const { staysShut = old.staysShut, ways = old.ways } = conditions;
    return new LiveCosts(this.graph, this.base, this.effects, { departAt, clockStopsAt, only, staysShut, ways });
  }

  /** For a vehicle that sets off on an open edge. */
  edgeCost(edge: Edge, from: number, to: number, elapsed: number): number {
    return this.withClosures(this.base.edgeCost(edge, to - from), NONE, edge, from, to, elapsed);
  }

  /** From the end of `tail`, round the turn, to a share of the way along the turn's head. */
  turnCost(tail: Vertex, turn: Turn, share: number, elapsed: number): number {
    const { vertexEdge, turnHead } = this.graph.turns;
    const cost = share === 1 ? this.base.wholeTurnCost(tail, turn) : this.base.turnCost(tail, turn, share);
    if (this.effects.count === 0 && !this.ways) return cost;
    const edge = vertexEdge[turnHead[turn]];
    return this.isAffected[edge] || this.ways
      ? this.withClosures(cost, vertexEdge[tail], edge, 0, share, elapsed)
      : cost;
  }

  leadsToClosure(turn: Turn): boolean {
    const { vertexEdge, turnHead } = this.graph.turns;
    return this.isAffected[vertexEdge[turnHead[turn]]] === 1;
  }

  /** What the turn would cost if no closure shut its road, when one does; otherwise INFINITE. */
  refusedTurnCost(tail: Vertex, turn: Turn, share: number, elapsed: number): number {
    const { vertexEdge, turnHead } = this.graph.turns;
    const edge = vertexEdge[turnHead[turn]];
    if (!this.shuts(edge, 0, share, elapsed)) return INFINITE;
    const stretches = this.stretchesOn(edge, 0, share, elapsed);
    return this.withRestrictions(this.base.turnCost(tail, turn, share), stretches, vertexEdge[tail], 0, share);
  }

  /** With the delay of the turn onto the edge, unless that is NONE. */
  durationMs(turn: Turn, edge: Edge, from: number, to: number, elapsed: number): number {
    const duration = this.base.edgeDurationMs(edge, to - from) + (turn === NONE ? 0 : this.base.turnDelayMs(turn));
    return this.isAffected[edge]
      ? duration + this.slowdownMs(this.stretchesOn(edge, from, to, elapsed), from, to)
      : duration;
  }

  /** The affected stretches that part of an edge overlaps, at a time or, with none given, at any. */
  stretchesOn(edge: Edge, from: number, to: number, elapsed?: number): AffectedStretch[] {
    const { departAt, clockStopsAt = Infinity, only, staysShut } = this.conditions;
    return this.effects.on(edge).filter((stretch) => {
      if (Math.min(to, stretch.to) - Math.max(from, stretch.from) <= TOUCH || only?.has(stretch.effect) === false)
        return false;
      if (departAt === undefined || elapsed === undefined || staysShut?.has(stretch)) return true;
      const reached = elapsed + this.base.edgeDurationMs(edge, Math.max(0, stretch.from - from));
      return stretch.effect.timetable.spanAt(departAt + Math.min(reached, clockStopsAt)).isInForce;
    });
  }

  shuts(edge: Edge, from: number, to: number, elapsed?: number): boolean {
    return this.isAffected[edge] === 1 && this.stretchesOn(edge, from, to, elapsed).some(({ effect }) => effect.shuts);
  }

  private withClosures(cost: number, before: Edge, edge: Edge, from: number, to: number, elapsed: number): number {
    if (this.ways && to > from && !this.ways.has(this.graph.roads.roadWay[roadOf(edge)])) return INFINITE;
    if (!this.isAffected[edge]) return cost;
    const stretches = this.stretchesOn(edge, from, to, elapsed);
    return stretches.some(({ effect }) => effect.shuts)
      ? INFINITE
      : this.withRestrictions(cost, stretches, before, from, to);
  }

  private withRestrictions(cost: number, stretches: AffectedStretch[], before: Edge, from: number, to: number): number {
    const penalty = stretches.some((stretch) => this.entersZone(stretch, before, from)) ? LOCAL_ZONE_PENALTY : 0;
    const slowdown = this.base.objective === 'time' ? this.slowdownMs(stretches, from, to) : 0;
    return Math.min(cost + penalty + slowdown, INFINITE);
  }

  /** Each closure is a zone of its own. Were they merged, a new one could waive the penalty of the next. */
  private entersZone({ effect, from: zoneStart }: AffectedStretch, before: Edge, from: number): boolean {
    if (!effect.isLocalOnly) return false;
    if (zoneStart > from + TOUCH) return true;
    if (before === NONE) return from === 0;
    return !this.effects.on(before).some((stretch) => stretch.effect === effect && stretch.to >= 1 - TOUCH);
  }

  /** Where speed caps overlap, the lowest holds. */
  private slowdownMs(stretches: AffectedStretch[], from: number, to: number): number {
    const caps = stretches.filter(({ effect }) => effect.leastMsPerMeter > 0);
    if (caps.length === 0) return 0;
    const { edge } = caps[0];
    const usual = this.base.msPerMeterOn(edge);
    const cuts = caps.flatMap((cap) => [Math.max(from, cap.from), Math.min(to, cap.to)]).sort((a, b) => a - b);
    let extra = 0;
    for (let cut = 1; cut < cuts.length; cut++) {
      const covering = caps.filter((cap) => cap.from <= cuts[cut - 1] && cap.to >= cuts[cut]);
      extra +=
        (cuts[cut] - cuts[cut - 1]) *
        (Math.max(usual, ...covering.map(({ effect }) => effect.leastMsPerMeter)) - usual);
    }
    return Math.round(extra * this.graph.roads.roadLengthMeters[roadOf(edge)]);
  }
}
