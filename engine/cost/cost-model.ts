import { DEGREES_PER_ANGLE_STEP, type RoadColumns, type TurnColumns } from '../map/format.js';
import type { Graph } from '../map/graph.js';
import { type Edge, roadOf, type Turn, type Vertex } from '../map/ids.js';
import { mapSized } from '../memory.js';
import { CLOSED, FREE, LOCAL } from './access.js';
import type { Avoidable } from './avoid.js';
import { ALL_TIME, Judge, type Window } from './judge.js';
import { paceAlong } from './speed.js';
import { angleDelayMs } from './turn-delay.js';
import type { Family, Vehicle } from './vehicle.js';
import { type RoadVerdict, roadVerdicts, type TurnVerdict, type VerdictTable } from './verdicts.js';

export const OBJECTIVES = ['time', 'distance'] as const;
export type Objective = (typeof OBJECTIVES)[number];

/** Costs are integers, and the sum of two infinities still fits an Int32Array. */
export const INFINITE = 2 ** 30 - 1;
/** For entering roads that are only for reaching a stop: 14 hours, or 500 km. */
export const LOCAL_ZONE_PENALTY = 50_000_000;

const CENTIMETERS_PER_METER = 100;
const ANGLE_STEPS = 180 / DEGREES_PER_ANGLE_STEP;

const [RIGHT_HAND_DELAY_MS, LEFT_HAND_DELAY_MS] = [false, true].map((drivesOnLeft) =>
  Int32Array.from({ length: 2 * ANGLE_STEPS + 1 }, (_, step) =>
    angleDelayMs((step - ANGLE_STEPS) * DEGREES_PER_ANGLE_STEP, drivesOnLeft),
  ),
);

export interface ModelOptions {
  avoid?: readonly Avoidable[];
  /** Live speeds by edge, 0 where there is none. */
  liveMsPerMeter?: Float32Array;
  window?: Window;
}

const roundedUp = (amount: number): number => Math.min(Math.ceil(amount), INFINITE) | 0;

/**
 * Turns the map's facts into costs for one vehicle: milliseconds for `time`, centimetres for `distance`, rounded up.
 * Every search reads it, through LiveCosts, and has no rule of its own.
 *
 * Given no `time`, a cost is the least that it comes to in the model's window, and for a family of vehicles the least
 * for any of them. The hierarchy's bounds rest on that.
 */
export class CostModel {
  readonly avoid: readonly Avoidable[];
  readonly verdicts: VerdictTable<RoadVerdict>;
  /** Whether a cost below the penalty is also a duration. */
  readonly isDuration: boolean;
  private readonly roads: RoadColumns;
  private readonly turns: TurnColumns;
  private readonly isByTime: boolean;
  private readonly liveMsPerMeter: Float32Array | undefined;
  private knownLeastCost?: number;
  /** By turn, with the whole of its head; 0 if not known. See `rememberTurns`. */
  knownTurnCosts?: Int32Array;

  constructor(
    private readonly graph: Graph,
    readonly vehicle: Vehicle | Family,
    readonly objective: Objective,
    { avoid = [], liveMsPerMeter, window = ALL_TIME }: ModelOptions = {},
  ) {
    this.roads = graph.roads;
    this.turns = graph.turns;
    this.avoid = avoid;
    this.liveMsPerMeter = liveMsPerMeter;
    this.isByTime = objective === 'time';
    this.isDuration = this.isByTime && vehicle.type !== 'truck';
    this.verdicts = roadVerdicts(graph.facts, { vehicle, avoid }, window);
  }

  during(window: Window): CostModel {
    const { avoid, liveMsPerMeter } = this;
    return new CostModel(this.graph, this.vehicle, this.objective, { avoid, liveMsPerMeter, window });
  }

  /** No road costs less than this for each metre. */
  get leastCostPerMeter(): number {
    return this.isByTime ? (this.knownLeastCost ??= this.findLeastMsPerMeter()) : CENTIMETERS_PER_METER;
  }

  /** For searches that sweep much of the map, again and again: working out a turn's cost reads five arrays. */
  rememberTurns(): void {
    this.knownTurnCosts ??= mapSized(Int32Array, this.turns.turnHead.length);
  }

  accessOn(edge: Edge, time?: number): number {
    return this.verdictOn(edge, time).access;
  }

  /** Of the turn itself, and not of its head. */
  verdictAt(turn: Turn, time?: number): TurnVerdict {
    return this.verdictAhead(turn).turns.get(this.turns.turnFacts[turn], time);
  }

  kindsOf(edge: Edge): readonly Avoidable[] {
    return this.verdictOn(edge).kinds;
  }

  isAvoided(edge: Edge): boolean {
    const { access, lawfulAccess } = this.verdictOn(edge);
    return access !== lawfulAccess;
  }

  isOpen(edge: Edge, time?: number): boolean {
    return this.accessOn(edge, time) !== CLOSED;
  }

  /** Whether it may be. */
  isLocal(edge: Edge, time?: number): boolean {
    return (this.accessOn(edge, time) & LOCAL) !== 0;
  }

  endsAtBarrier(vertex: Vertex): boolean {
    const { firstTurn, turnFacts } = this.turns;
    for (let turn = firstTurn[vertex]; turn < firstTurn[vertex + 1]; turn++) {
      if (this.verdictAhead(turn).turns.get(turnFacts[turn]).isBarrier) return true;
    }
    return false;
  }

  /** The cost of driving a share of an edge, open or not. */
  edgeCost(edge: Edge, share: number, time?: number): number {
    return this.drive(edge, share, this.verdictOn(edge, time));
  }

  edgeDurationMs(edge: Edge, share: number, time?: number): number {
    return roundedUp(share * this.roads.roadLengthMeters[roadOf(edge)] * this.msPerMeterOn(edge, time));
  }

  msPerMeterOn(edge: Edge, time?: number): number {
    return this.paceOn(edge, this.verdictOn(edge, time));
  }

  /** The cost from the end of `tail`, round the turn, to a share of the way along the turn's head. */
  turnCost(tail: Vertex, turn: Turn, share: number, time?: number): number {
    const road = this.verdictAhead(turn, time);
    return road.access === CLOSED ? INFINITE : this.costOnto(road, road.access, tail, turn, share, time);
  }

  /** The same if no timed rule shut the head. It is never below what the turn costs in any window. */
  turnCostIfOpen(tail: Vertex, turn: Turn, share: number, time?: number): number {
    const road = this.verdictAhead(turn, time);
    const ever = this.verdictAhead(turn).access;
    if (ever === CLOSED) return INFINITE;
    const access = road.access !== CLOSED ? road.access : ever & LOCAL || FREE;
    return this.costOnto(road, access, tail, turn, share, time);
  }

  turnDelayMs(turn: Turn): number {
    const road = this.verdictAhead(turn);
    return this.delayMs(turn, road.turns.get(this.turns.turnFacts[turn]), road);
  }

  private costOnto(road: RoadVerdict, access: number, tail: Vertex, turn: Turn, share: number, time?: number): number {
    const { vertexEdge, turnHead, turnFacts } = this.turns;
    const verdict = road.turns.get(turnFacts[turn], time);
    if (verdict.access === CLOSED || (verdict.isOnlyIfStuck && this.hasWayOn(tail, turn, time))) return INFINITE;
    let cost = this.drive(vertexEdge[turnHead[turn]], share, road);
    if (this.isByTime) cost += this.delayMs(turn, verdict, road) + verdict.dislikeMs;
    if ((access & verdict.access & FREE) === 0 && !this.isLocal(vertexEdge[tail], time)) cost += LOCAL_ZONE_PENALTY;
    return Math.min(cost, INFINITE);
  }

  private verdictOn(edge: Edge, time?: number): RoadVerdict {
    return this.verdicts.get(2 * this.roads.roadFacts[roadOf(edge)] + (edge & 1), time);
  }

  private verdictAhead(turn: Turn, time?: number): RoadVerdict {
    return this.verdictOn(this.turns.vertexEdge[this.turns.turnHead[turn]], time);
  }

  private paceOn(edge: Edge, road: RoadVerdict): number {
    const live = this.liveMsPerMeter === undefined ? 0 : this.liveMsPerMeter[edge];
    return live > 0 ? Math.max(live, road.leastMsPerMeter) : road.msPerMeter;
  }

  private drive(edge: Edge, share: number, road: RoadVerdict): number {
    const meters = share * this.roads.roadLengthMeters[roadOf(edge)];
    if (!this.isByTime) return roundedUp(meters * CENTIMETERS_PER_METER);
    const milliseconds = meters * this.paceOn(edge, road);
    return Math.min(roundedUp(milliseconds) + roundedUp(milliseconds * road.dislike), INFINITE);
  }

  private delayMs(turn: Turn, { fixedMs, isAngled }: TurnVerdict, { drivesOnLeft }: RoadVerdict): number {
    if (!isAngled) return fixedMs;
    return (
      fixedMs + (drivesOnLeft ? LEFT_HAND_DELAY_MS : RIGHT_HAND_DELAY_MS)[this.turns.turnAngle[turn] + ANGLE_STEPS]
    );
  }

  /** Whether there surely is one. Where a public road ends at a private one, it is a dead end for outsiders. */
  private hasWayOn(tail: Vertex, uTurn: Turn, time?: number): boolean {
    const { firstTurn, vertexEdge, turnFacts } = this.turns;
    const obstacles = this.accessOn(vertexEdge[tail], time) & FREE ? CLOSED | LOCAL : CLOSED;
    for (let turn = firstTurn[tail]; turn < firstTurn[tail + 1]; turn++) {
      const road = this.verdictAhead(turn, time);
      const access = road.lawfulAccess | road.turns.get(turnFacts[turn], time).lawfulAccess;
      if (turn !== uTurn && (access & obstacles) === 0) return true;
    }
    return false;
  }

  private findLeastMsPerMeter(): number {
    let least = Infinity;
    // Without regard to access, which takes far longer to judge.
    for (const road of this.graph.facts.roadFacts) {
      const judge = new Judge(this.vehicle, road.timeZone, ALL_TIME);
      for (const direction of road.directions) least = Math.min(least, paceAlong(road, direction, judge).msPerMeter);
    }
    for (const live of this.liveMsPerMeter ?? []) if (live > 0 && live < least) least = live;
    return least;
  }
}
