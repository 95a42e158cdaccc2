import type { TurnFacts } from '../map/facts.js';
import { DEGREES_PER_ANGLE_STEP, type RoadColumns, type TurnColumns } from '../map/format.js';
import type { Graph } from '../map/graph.js';
import { type Edge, roadOf, type Turn, type Vertex } from '../map/ids.js';
import { accessAlong, accessThrough } from './access.js';
import { travelSpeedKmh } from './speed.js';
import { angleDelayMs, fixedDelayMs } from './turn-delay.js';
import type { Vehicle } from './vehicle.js';

export const OBJECTIVES = ['time', 'distance'] as const;
export type Objective = (typeof OBJECTIVES)[number];

/** Costs are integers, and the sum of two infinities still fits an Int32Array. */
export const INFINITE = 2 ** 30 - 1;
/** For entering roads that are only for reaching a stop: 14 hours, or 500 km. */
export const LOCAL_ZONE_PENALTY = 50_000_000;

const CENTIMETERS_PER_METER = 100;
export const MS_PER_METER_AT_1_KMH = 3600;
const ANGLE_STEPS = 180 / DEGREES_PER_ANGLE_STEP;

const CLOSED = 1;
const LOCAL = 2;
const LEFT_HAND = 4;
const ANGLED = 8;
const ONLY_IF_STUCK = 16;
const BARRIER = 32;
const ACCESS_FLAGS = { yes: 0, local: LOCAL, no: CLOSED };

const [RIGHT_HAND_DELAY_MS, LEFT_HAND_DELAY_MS] = [false, true].map((drivesOnLeft) =>
  Int32Array.from({ length: 2 * ANGLE_STEPS + 1 }, (_, step) =>
    angleDelayMs((step - ANGLE_STEPS) * DEGREES_PER_ANGLE_STEP, drivesOnLeft),
  ),
);

function flagsOfTurn({ kind, passage, bans }: TurnFacts, vehicle: Vehicle): number {
  const access = passage ? ACCESS_FLAGS[accessThrough(passage, vehicle)] : 0;
  if (bans?.some((ban) => !ban.when && ban.vehicles.includes(vehicle.type))) return CLOSED;
  return (
    access |
    (access ? BARRIER : 0) |
    (kind === 'junction' ? ANGLED : 0) |
    (kind === 'u_turn_if_stuck' ? ONLY_IF_STUCK : 0)
  );
}

/**
 * Turns the map's facts into costs for one vehicle: milliseconds for `time`, centimetres for `distance`, rounded up.
 * Every search reads it, through LiveCosts, and has no rule of its own.
 * It judges each distinct set of facts once, so it is cheap to make.
 */
export class CostModel {
  /** No road costs less than this for each metre. */
  readonly leastCostPerMeter: number;
  private readonly roads: RoadColumns;
  private readonly turns: TurnColumns;
  private readonly isByTime: boolean;
  // By profile: one direction of one set of road facts.
  private readonly profileFlags: Uint8Array;
  private readonly msPerMeter: Float64Array;
  // By set of turn facts.
  private readonly turnFlags: Uint8Array;
  private readonly turnFixedMs: Int32Array;
  private knownTurnCosts?: Int32Array;

  constructor(
    graph: Graph,
    vehicle: Vehicle,
    readonly objective: Objective,
    /** Live speeds by edge, 0 where there is none. */
    private readonly liveMsPerMeter?: Float32Array,
  ) {
    const { roadFacts, turnFacts } = graph.facts;
    this.roads = graph.roads;
    this.turns = graph.turns;
    this.isByTime = objective === 'time';
    this.profileFlags = new Uint8Array(2 * roadFacts.length);
    this.msPerMeter = new Float64Array(2 * roadFacts.length);
    let leastMsPerMeter = Infinity;
    for (let profile = 0; profile < 2 * roadFacts.length; profile++) {
      const road = roadFacts[profile >> 1];
      const direction = road.directions[profile & 1];
      const access = accessAlong(direction, vehicle);
      this.profileFlags[profile] = ACCESS_FLAGS[access] | (road.drivesOnLeft ? LEFT_HAND : 0);
      this.msPerMeter[profile] = MS_PER_METER_AT_1_KMH / travelSpeedKmh(road, direction.speedLimit[vehicle.type].value);
      if (access !== 'no') leastMsPerMeter = Math.min(leastMsPerMeter, this.msPerMeter[profile]);
    }
    if (this.isByTime)
      for (const live of liveMsPerMeter ?? []) if (live > 0 && live < leastMsPerMeter) leastMsPerMeter = live;
    this.leastCostPerMeter = this.isByTime ? leastMsPerMeter : CENTIMETERS_PER_METER;
    this.turnFlags = Uint8Array.from(turnFacts, (facts) => flagsOfTurn(facts, vehicle));
    this.turnFixedMs = Int32Array.from(turnFacts, fixedDelayMs);
  }

  isOpen(edge: Edge): boolean {
    return (this.profileFlags[this.profileOf(edge)] & CLOSED) === 0;
  }

  isLocal(edge: Edge): boolean {
    return (this.profileFlags[this.profileOf(edge)] & LOCAL) !== 0;
  }

  endsAtBarrier(vertex: Vertex): boolean {
    const { firstTurn, turnFacts } = this.turns;
    for (let turn = firstTurn[vertex]; turn < firstTurn[vertex + 1]; turn++) {
      if (this.turnFlags[turnFacts[turn]] & BARRIER) return true;
    }
    return false;
  }

  /** The cost of driving a share of an open edge. */
  edgeCost(edge: Edge, share: number): number {
    return this.drive(edge, share, this.isByTime ? this.msPerMeterOn(edge) : CENTIMETERS_PER_METER);
  }

  edgeDurationMs(edge: Edge, share: number): number {
    return this.drive(edge, share, this.msPerMeterOn(edge));
  }

  msPerMeterOn(edge: Edge, profile = this.profileOf(edge)): number {
    const live = this.liveMsPerMeter === undefined ? 0 : this.liveMsPerMeter[edge];
    return live > 0 ? live : this.msPerMeter[profile];
  }

  /** The cost from the end of `tail`, round the turn, to a share of the way along the turn's head. */
  turnCost(tail: Vertex, turn: Turn, share: number): number {
    const { vertexEdge, turnHead, turnFacts } = this.turns;
    const edge = vertexEdge[turnHead[turn]];
    const profile = this.profileOf(edge);
    const flags = this.turnFlags[turnFacts[turn]] | this.profileFlags[profile];
    if (flags & CLOSED || (flags & ONLY_IF_STUCK && this.hasWayOn(tail, turn))) return INFINITE;
    let cost = this.drive(edge, share, this.isByTime ? this.msPerMeterOn(edge, profile) : CENTIMETERS_PER_METER);
    if (this.isByTime) cost += this.delayMs(turn, flags);
    if (flags & LOCAL && !this.isLocal(vertexEdge[tail])) cost += LOCAL_ZONE_PENALTY;
    return Math.min(cost, INFINITE);
  }

  /** The same for the whole head, remembered: working it out reads five arrays, and A* asks again for every route. */
  wholeTurnCost(tail: Vertex, turn: Turn): number {
    const known = (this.knownTurnCosts ??= new Int32Array(this.turns.turnHead.length));
    return known[turn] || (known[turn] = this.turnCost(tail, turn, 1));
  }

  turnDelayMs(turn: Turn): number {
    return this.delayMs(turn, this.flagsAhead(turn));
  }

  private profileOf(edge: Edge): number {
    return 2 * this.roads.roadFacts[roadOf(edge)] + (edge & 1);
  }

  private drive(edge: Edge, share: number, perMeter: number): number {
    const meters = share * this.roads.roadLengthMeters[roadOf(edge)];
    return Math.min(Math.ceil(meters * perMeter), INFINITE) | 0;
  }

  private flagsAhead(turn: Turn): number {
    const { vertexEdge, turnHead, turnFacts } = this.turns;
    return this.turnFlags[turnFacts[turn]] | this.profileFlags[this.profileOf(vertexEdge[turnHead[turn]])];
  }

  private delayMs(turn: Turn, flags: number): number {
    const fixed = this.turnFixedMs[this.turns.turnFacts[turn]];
    if ((flags & ANGLED) === 0) return fixed;
    return (
      fixed + (flags & LEFT_HAND ? LEFT_HAND_DELAY_MS : RIGHT_HAND_DELAY_MS)[this.turns.turnAngle[turn] + ANGLE_STEPS]
    );
  }

  /** Where a public road ends at a private one, it is a dead end for anyone who has no business there. */
  private hasWayOn(tail: Vertex, uTurn: Turn): boolean {
    const { firstTurn, vertexEdge } = this.turns;
    const obstacles = this.isLocal(vertexEdge[tail]) ? CLOSED : CLOSED | LOCAL;
    for (let turn = firstTurn[tail]; turn < firstTurn[tail + 1]; turn++) {
      if (turn !== uTurn && (this.flagsAhead(turn) & obstacles) === 0) return true;
    }
    return false;
  }
}
