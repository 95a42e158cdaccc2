import type { DirectionFacts, RoadFacts, VehicleType } from '../../engine/map/facts.js';
import { type Edge, type Junction, reverseOf, roadOf } from '../../engine/map/ids.js';
import { startBearing } from '../../engine/map/points.js';
import { restrictsSome } from '../rules/passage.js';
import { isEverOpen } from '../rules/ways.js';
import type { Network } from './roads.js';

const NEVER = 0;
const SOMETIMES = 1;
const ALWAYS = 2;

function isPlainlyOpen({ access, flows }: DirectionFacts, vehicle: VehicleType): boolean {
  return flows[vehicle].value && access[vehicle].value !== 'no';
}

function opennessOf(direction: DirectionFacts): number {
  if (!isEverOpen(direction)) return NEVER;
  const alwaysFlows = Object.values(direction.flows).every(({ value, timed }) => value && !timed);
  return alwaysFlows && !restrictsSome(direction) ? ALWAYS : SOMETIMES;
}

/** What building turns needs to know about edges. */
export class Edges {
  readonly count: number;
  private readonly openness: Uint8Array;
  private readonly roomByFacts: boolean[];
  /** At the edge's start. NaN for a road of no length. */
  private readonly bearing: Float32Array;

  constructor(private readonly network: Network) {
    const { roads, roadFacts } = network;
    const byFacts = roadFacts.map(({ directions }) => directions.map(opennessOf));
    this.roomByFacts = roadFacts.map(
      (road) => road.class !== 'motorway' && road.directions.some((direction) => isPlainlyOpen(direction, 'car')),
    );
    this.count = roads.edgeTail.length;
    this.openness = new Uint8Array(this.count);
    this.bearing = new Float32Array(this.count);
    for (let edge = 0; edge < this.count; edge++) {
      this.openness[edge] = byFacts[roads.roadFacts[roadOf(edge)]][edge & 1];
      this.bearing[edge] = startBearing(roads, edge);
    }
  }

  /** To some vehicle at some time. */
  isEverOpen(edge: Edge): boolean {
    return this.openness[edge] !== NEVER;
  }

  /** To every vehicle at all times, passing through. */
  isAlwaysOpen(edge: Edge): boolean {
    return this.openness[edge] === ALWAYS;
  }

  /** Outside any timed rule, and limits aside. */
  isOpenTo(vehicle: VehicleType, edge: Edge): boolean {
    return isPlainlyOpen(this.factsOf(edge).directions[edge & 1], vehicle);
  }

  /** Whether it counts as one of the three roads that make room for a U-turn. */
  givesRoomToTurn(edge: Edge): boolean {
    return this.roomByFacts[this.network.roads.roadFacts[roadOf(edge)]];
  }

  tailOf(edge: Edge): Junction {
    return this.network.roads.edgeTail[edge];
  }

  headOf(edge: Edge): Junction {
    return this.tailOf(reverseOf(edge));
  }

  /** The change of course from the end of one edge to the start of another, in -180..180. Right is positive. */
  turnDegrees(from: Edge, to: Edge): number {
    const degrees = this.bearing[to] - this.bearing[reverseOf(from)];
    return (degrees < 0 ? degrees + 180 : degrees - 180) || 0;
  }

  private factsOf(edge: Edge): RoadFacts {
    return this.network.roadFacts[this.network.roads.roadFacts[roadOf(edge)]];
  }
}
