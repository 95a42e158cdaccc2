import { type AffectedStretch, binds, type Effects, type EffectsByEdge, type Effect } from '../closures/effects.js';
import type { Graph } from '../map/graph.js';
import { type Edge, NONE, roadOf, type Turn, type Vertex } from '../map/ids.js';
import { CLOSED } from './access.js';
import { type CostModel, INFINITE, LOCAL_ZONE_PENALTY } from './cost-model.js';
import { phaseAt } from './timed-changes.js';
import type { Vehicle } from './vehicle.js';

/** Driving right up to the end of a closed stretch is not driving on it, whatever the rounding. */
const TOUCH = 1e-9;

export interface Conditions {
  /** Without it, every closure counts as in force, and each timed rule as it is at its mildest. */
  departAt?: number;
  /** A road reached later than this is judged as it is at this time. */
  clockStopsAt?: number;
  /** The model's own vehicle stands for a class, which a closure's limit may divide. Without this, no such limit binds. */
  vehicle?: Vehicle;
  /** Without it, all closures count. */
  only?: { has(effect: Effect): boolean; size: number };
  /** Stretches that are shut to this request alone. */
  barred?: EffectsByEdge;
  /** Those that are shut right ahead as a leg starts. They stay shut, or the vehicle could circle. */
  staysShut?: ReadonlySet<AffectedStretch>;
  /** Every other way is closed. */
  ways?: ReadonlySet<number>;
}

export const NO_CLOSURES: Conditions = { only: new Set() };

/**
 * The cost model with a clock, and with closures on top. `elapsed` is the milliseconds from departure until the
 * vehicle gets to the part of the road that is asked about; a closure further along it is judged that much later.
 * Adding a closure never lowers a cost; the hierarchy's bounds rest on that.
 */
export class LiveCosts {
  private readonly isAffected: Uint8Array;
  private readonly isNearTimedRule: Uint8Array;
  /** Whether `isAffected` does not tell all. */
  private readonly hasOwnBars: boolean;

  constructor(
    readonly graph: Graph,
    readonly base: CostModel,
    private readonly effects: Effects,
    readonly conditions: Conditions,
  ) {
    this.isAffected = effects.isAffected;
    this.isNearTimedRule = graph.timed.isNear;
    this.hasOwnBars = (conditions.ways ?? conditions.barred) !== undefined;
  }

  get hasClosures(): boolean {
    return (this.conditions.only ?? this.effects.all).size > 0;
  }

  /** If not, `elapsed` makes no difference and need not be tracked. */
  get isTimed(): boolean {
    if (this.conditions.departAt === undefined) return false;
    return this.graph.timed.groups.length > 0 || (this.effects.areTimed && this.hasClosures);
  }

  with(conditions: Conditions): LiveCosts {
    // Spelt out, because a spread is slow enough to show in every request, and gives each result a shape of its own.
    const old = this.conditions;
    const { departAt = old.departAt, clockStopsAt = old.clockStopsAt, vehicle = old.vehicle } = conditions;
    const { only = old.only, barred = old.barred, staysShut = old.staysShut, ways = old.ways } = conditions;
    const merged = { departAt, clockStopsAt, vehicle, only, barred, staysShut, ways };
    return new LiveCosts(this.graph, this.base, this.effects, merged);
  }

  timeAt(elapsed: number): number | undefined {
    const { departAt, clockStopsAt = Infinity } = this.conditions;
    return departAt === undefined ? undefined : departAt + Math.min(elapsed, clockStopsAt);
  }

  /** For a vehicle that sets off on an edge. */
  edgeCost(edge: Edge, from: number, to: number, elapsed: number): number {
    const time = this.timeAt(elapsed);
    if (to > from && !this.base.isOpen(edge, time)) return INFINITE;
    return this.withClosures(this.base.edgeCost(edge, to - from, time), NONE, edge, from, to, elapsed);
  }

  /** From the end of `tail`, round the turn, to a share of the way along the turn's head. */
  turnCost(tail: Vertex, turn: Turn, share: number, elapsed: number): number {
    const known = share === 1 ? this.base.knownTurnCosts : undefined;
    const cost = known?.[turn] || this.freshTurnCost(tail, turn, share, elapsed, known);
    if (this.effects.all.size === 0 && !this.hasOwnBars) return cost;
    const { vertexEdge, turnHead } = this.graph.turns;
    const edge = vertexEdge[turnHead[turn]];
    return this.isAffected[edge] || this.hasOwnBars
      ? this.withClosures(cost, vertexEdge[tail], edge, 0, share, elapsed)
      : cost;
  }

  /** Whether a closure, a barred stretch or a timed rule may bear on the turn's cost. */
  isEventful(turn: Turn): boolean {
    const { vertexEdge, turnHead } = this.graph.turns;
    const edge = vertexEdge[turnHead[turn]];
    return this.isNearTimedRule[edge] === 1 || this.hasStretches(edge);
  }

  /** Whether the turn surely costs the same all through a part of the trip. */
  isSteady(turn: Turn, elapsed: number, until: number): boolean {
    const { vertexEdge, turnHead } = this.graph.turns;
    const edge = vertexEdge[turnHead[turn]];
    const [first = 0, last = 0] = [this.timeAt(elapsed), this.timeAt(until)];
    if (this.isNearTimedRule[edge] && phaseAt(this.graph, this.base, first).end <= last) return false;
    return this.effects.on(edge).every(({ effect }) => effect.timetable.spanAt(first).end > last);
  }

  /** What the turn would cost if its road were not shut for now, when it is; otherwise INFINITE. */
  refusedTurnCost(tail: Vertex, turn: Turn, share: number, elapsed: number): number {
    const { vertexEdge, turnHead } = this.graph.turns;
    const edge = vertexEdge[turnHead[turn]];
    if (!this.shuts(edge, 0, share, elapsed)) return INFINITE;
    const cost = this.base.turnCostIfOpen(tail, turn, share, this.timeAt(elapsed));
    return this.withRestrictions(cost, this.stretchesOn(edge, 0, share, elapsed), vertexEdge[tail], 0, share, elapsed);
  }

  /** With the delay of the turn onto the edge, unless that is NONE. */
  durationMs(turn: Turn, edge: Edge, from: number, to: number, elapsed: number): number {
    const { base } = this;
    const duration =
      base.edgeDurationMs(edge, to - from, this.timeAt(elapsed)) + (turn === NONE ? 0 : base.turnDelayMs(turn));
    return this.isAffected[edge]
      ? duration + this.slowdownMs(this.stretchesOn(edge, from, to, elapsed), from, to, elapsed)
      : duration;
  }

  /** The same for a whole turn whose cost is known, which mostly tells it. */
  stepDurationMs(turn: Turn, cost: number, elapsed: number): number {
    if (this.base.isDuration && cost < LOCAL_ZONE_PENALTY) return cost;
    const { vertexEdge, turnHead } = this.graph.turns;
    return this.durationMs(turn, vertexEdge[turnHead[turn]], 0, 1, elapsed);
  }

  /** The affected stretches that part of an edge overlaps, at a time or, with none given, at any. */
  stretchesOn(edge: Edge, from: number, to: number, elapsed?: number): AffectedStretch[] {
    if (!this.hasStretches(edge)) return [];
    const { departAt, vehicle = { type: this.base.vehicle.type }, only, barred, staysShut } = this.conditions;
    const overlaps = (stretch: AffectedStretch): boolean =>
      Math.min(to, stretch.to) - Math.max(from, stretch.from) > TOUCH;
    const closed = this.effects.on(edge).filter((stretch) => {
      const { effect } = stretch;
      if (!overlaps(stretch) || only?.has(effect) === false || !binds(effect, vehicle)) return false;
      if (departAt === undefined || elapsed === undefined || staysShut?.has(stretch)) return true;
      const ahead = this.base.edgeDurationMs(edge, Math.max(0, stretch.from - from), this.timeAt(elapsed));
      return effect.timetable.spanAt(this.timeAt(elapsed + ahead) as number).isInForce;
    });
    return closed.concat(barred?.get(edge)?.filter(overlaps) ?? []);
  }

  /** Whether a closure, a barred stretch or a timed rule shuts part of an edge: at a time or, with none given, at any. */
  shuts(edge: Edge, from: number, to: number, elapsed?: number): boolean {
    if (this.isShutByRule(edge, elapsed)) return true;
    return this.hasStretches(edge) && this.stretchesOn(edge, from, to, elapsed).some(({ effect }) => effect.shuts);
  }

  /** Whether one closure or bar shuts part of an edge all through a part of the trip. */
  shutsThroughout(edge: Edge, from: number, to: number, elapsed: number, until: number): boolean {
    const [first = 0, last = Infinity] = [this.timeAt(elapsed), this.timeAt(until)];
    return this.stretchesOn(edge, from, to).some(({ effect: { shuts, timetable } }) => {
      const { isInForce, end } = timetable.spanAt(first);
      return shuts && isInForce && (end > last || end === Infinity);
    });
  }

  /** Of an edge that is open at other times. */
  isShutByRule(edge: Edge, elapsed?: number): boolean {
    if (this.isNearTimedRule[edge] === 0 || this.conditions.departAt === undefined) return false;
    const access = this.base.accessOn(edge, elapsed === undefined ? undefined : this.timeAt(elapsed));
    return (access & CLOSED) !== 0 && this.base.isOpen(edge);
  }

  private hasStretches(edge: Edge): boolean {
    return this.isAffected[edge] === 1 || this.conditions.barred?.has(edge) === true;
  }

  private freshTurnCost(tail: Vertex, turn: Turn, share: number, elapsed: number, known?: Int32Array): number {
    const { vertexEdge, turnHead } = this.graph.turns;
    if (this.isNearTimedRule[vertexEdge[turnHead[turn]]]) {
      return this.base.turnCost(tail, turn, share, this.timeAt(elapsed));
    }
    const cost = this.base.turnCost(tail, turn, share);
    if (known) known[turn] = cost;
    return cost;
  }

  private withClosures(cost: number, before: Edge, edge: Edge, from: number, to: number, elapsed: number): number {
    const { ways } = this.conditions;
    if (ways && to > from && !ways.has(this.graph.roads.roadWay[roadOf(edge)])) return INFINITE;
    if (!this.hasStretches(edge)) return cost;
    const stretches = this.stretchesOn(edge, from, to, elapsed);
    return stretches.some(({ effect }) => effect.shuts)
      ? INFINITE
      : this.withRestrictions(cost, stretches, before, from, to, elapsed);
  }

  private withRestrictions(
    cost: number,
    stretches: AffectedStretch[],
    before: Edge,
    from: number,
    to: number,
    elapsed: number,
  ): number {
    const penalty = stretches.some((stretch) => this.entersZone(stretch, before, from)) ? LOCAL_ZONE_PENALTY : 0;
    const slowdown = this.base.objective === 'time' ? this.slowdownMs(stretches, from, to, elapsed) : 0;
    return Math.min(cost + penalty + slowdown, INFINITE);
  }

  /** Each closure is a zone of its own. Were they merged, a new one could waive the penalty of the next. */
  private entersZone({ effect, from: zoneStart }: AffectedStretch, before: Edge, from: number): boolean {
    if (!effect.isLocalOnly) return false;
    if (zoneStart > from + TOUCH) return true;
    if (before === NONE) return from === 0;
    return !this.effects.on(before).some((stretch) => stretch.effect === effect && stretch.to >= 1 - TOUCH);
  }

  /** Where speed caps overlap, the lowest holds. The whole is rounded once, so a slower road never comes out quicker. */
  private slowdownMs(stretches: AffectedStretch[], from: number, to: number, elapsed: number): number {
    const caps = stretches.filter(({ effect }) => effect.leastMsPerMeter > 0);
    if (caps.length === 0) return 0;
    const [{ edge }] = caps;
    const time = this.timeAt(elapsed);
    const usual = this.base.msPerMeterOn(edge, time);
    const meters = this.graph.roads.roadLengthMeters[roadOf(edge)];
    const cuts = [from, to, ...caps.flatMap((cap) => [Math.max(from, cap.from), Math.min(to, cap.to)])];
    cuts.sort((a, b) => a - b);
    let total = 0;
    for (let cut = 1; cut < cuts.length; cut++) {
      const covering = caps.filter((cap) => cap.from <= cuts[cut - 1] && cap.to >= cuts[cut]);
      const pace = Math.max(usual, ...covering.map(({ effect }) => effect.leastMsPerMeter));
      total += (cuts[cut] - cuts[cut - 1]) * meters * pace;
    }
    return Math.max(0, Math.ceil(total) - this.base.edgeDurationMs(edge, to - from, time));
  }
}
