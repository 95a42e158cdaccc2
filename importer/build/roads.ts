import type { RoadFacts } from '../../engine/map/facts.js';
import type { RoadColumns } from '../../engine/map/format.js';
import { segmentMeters } from '../../engine/map/points.js';
import { Interner } from '../interner.js';
import { remember } from '../../engine/remember.js';
import type { NodeRules } from '../rules/nodes.js';
import type { Regions } from '../rules/regions.js';
import type { NodeCollector } from '../collect/nodes.js';
import type { WayCollector } from '../collect/ways.js';
import { groupIndexes } from './group.js';
import { Junctions } from './junctions.js';
import type { Pieces } from './pieces.js';

/** A faster ferry than this has a mistaken `duration`. */
const FASTEST_FERRY_KMH = 120;
const MOST_REGIONS = 2 ** 16;

export interface Network {
  roads: RoadColumns;
  pointNode: Float64Array;
  roadFacts: RoadFacts[];
  nodeRules: NodeRules[];
  /** By junction: index into `nodeRules`, or NONE. */
  junctionRules: Int32Array;
}

/** Cuts pieces of ways into roads at their junctions. The roads of a piece get consecutive numbers. */
export function buildRoads(pieces: Pieces, ways: WayCollector, known: NodeCollector, regions: Regions): Network {
  const { firstNode, nodes } = pieces;
  const junctions = new Junctions(pieces, known);
  const nodeCount = firstNode[firstNode.length - 1];
  let roadCount = -pieces.way.length;
  for (let at = 0; at < nodeCount; at++) if (junctions.isJunction(nodes[at])) roadCount++;
  const pointCount = nodeCount - pieces.way.length + roadCount;

  const firstPoint = new Int32Array(roadCount + 1);
  const pointPosition = new Int32Array(2 * pointCount);
  const pointNode = new Float64Array(pointCount);
  const roadLengthMeters = new Float32Array(roadCount);
  const roadWay = new Float64Array(roadCount);
  const roadLabel = new Int32Array(roadCount);
  const roadFacts = new Int32Array(roadCount);
  const edgeTail = new Int32Array(2 * roadCount);
  const facts = new PlacedFacts(ways, regions);
  let road = 0;
  let point = 0;

  const addPoint = (node: number): void => {
    pointPosition[2 * point] = known.latE7[node];
    pointPosition[2 * point + 1] = known.lonE7[node];
    pointNode[point++] = known.ids[node];
  };

  /** Adds the road that starts at `nodes[start]`, and returns where it ends. */
  const addRoad = (start: number): number => {
    let end = start;
    let meters = 0;
    addPoint(nodes[start]);
    do {
      addPoint(nodes[++end]);
      meters += segmentMeters(pointPosition, point - 2);
    } while (!junctions.isJunction(nodes[end]));
    roadLengthMeters[road] = meters;
    edgeTail[2 * road] = junctions.at(nodes[start]);
    edgeTail[2 * road + 1] = junctions.at(nodes[end]);
    firstPoint[++road] = point;
    return end;
  };

  for (const piece of pieces.order) {
    const way = pieces.way[piece];
    const firstRoad = road;
    for (let at = firstNode[piece]; at < firstNode[piece + 1] - 1;) at = addRoad(at);
    let wayMeters = 0;
    for (let part = firstRoad; part < road; part++) wayMeters += roadLengthMeters[part];
    for (let part = firstRoad; part < road; part++) {
      const middle = (firstPoint[part] + firstPoint[part + 1] - 1) >> 1;
      const [latE7, lonE7] = [pointPosition[2 * middle], pointPosition[2 * middle + 1]];
      roadWay[part] = ways.editions.ids.items[way];
      roadLabel[part] = ways.label.items[way];
      roadFacts[part] = facts.indexOf(ways.facts.items[way], latE7, lonE7, pieces.isWhole[piece] ? wayMeters : 0);
    }
  }

  const { first: firstExit, items: exitEdge } = groupIndexes(edgeTail, junctions.rules.length);
  return {
    roads: {
      firstPoint,
      pointPosition,
      roadLengthMeters,
      roadWay,
      roadFacts,
      roadLabel,
      edgeTail,
      firstExit,
      exitEdge,
    },
    pointNode,
    roadFacts: facts.distinct.values,
    nodeRules: known.nodeRules.values,
    junctionRules: junctions.rules.view(),
  };
}

/** Completes a way's facts with what its place and its length add. */
class PlacedFacts {
  readonly distinct = new Interner<RoadFacts>();
  private readonly indexByKey = new Map<number, number>();

  constructor(
    private readonly ways: WayCollector,
    private readonly regions: Regions,
  ) {}

  /** `wayMeters` is 0 if the extract holds only part of the way. */
  indexOf(wayFacts: number, latE7: number, lonE7: number, wayMeters: number): number {
    const tagged = this.ways.wayFacts.values[wayFacts];
    const region = this.regions.indexAt(latE7, lonE7);
    const place = (): number => {
      const { ferrySeconds, drivesOnLeft, ...facts } = tagged;
      const placed: RoadFacts = { ...this.regions.all[region], ...facts };
      placed.drivesOnLeft = drivesOnLeft ?? placed.drivesOnLeft;
      const ferrySpeedKmh = ferrySeconds && (wayMeters / ferrySeconds) * 3.6;
      if (ferrySpeedKmh && ferrySpeedKmh <= FASTEST_FERRY_KMH) placed.ferrySpeedKmh = ferrySpeedKmh;
      return this.distinct.add(placed);
    };
    return tagged.ferrySeconds ? place() : remember(this.indexByKey, wayFacts * MOST_REGIONS + region, place);
  }
}
