import type { CostModel } from '../cost/cost-model.js';
import { bearingDegrees, type Position, toPosition } from '../geo.js';
import { type Edge, forwardEdge, type Junction, NONE, reverseOf, type Road } from '../map/ids.js';
import { FIRST_RADIUS_METERS, type Projection } from '../map/road-index.js';
import type { RoadMap } from '../map/road-map.js';
import { bearingAt, edgesOf, isHeading, metersInto, sideOf } from '../map/stretch.js';
import type { StopPoint } from './requests.js';

export const MAX_SNAP_METERS = 2000;
const MAX_MOVE_METERS = 500;
/** A junction's position, typed with six decimals, is still that junction. */
const AT_JUNCTION_METERS = 0.1;
/** A road with traffic on a stop's heading is taken if it is at most this much further off than the nearest. */
const HEADING_DETOUR_METERS = 30;
/** A point this near the road's line is on neither side of it. */
const CENTRE_METERS = 0.5;

// Few stops are on these roads, so each counts as further away than it is.
const MOTORWAY_HANDICAP = { meters: 8, factor: 2 };
const TUNNEL_HANDICAP = { meters: 30, factor: 1 };
const FERRY_HANDICAP = { meters: 30, factor: 10 };
const NO_HANDICAP = { meters: 0, factor: 1 };

/** Where a point meets the road network. */
export interface Place extends Projection {
  position: Position;
  /** How far along the whole road, from 0 to 1. */
  share: number;
  /** NONE in mid-road. */
  junction: Junction;
  /** The one direction in which the vehicle may come and go, or NONE. */
  onlyEdge: Edge;
}

export class Snapper {
  constructor(
    readonly map: RoadMap,
    readonly costs: CostModel,
  ) {}

  /** At some time. */
  readonly isUsable = (road: Road): boolean => {
    const edge = forwardEdge(road);
    return this.costs.isOpen(edge) || this.costs.isOpen(reverseOf(edge));
  };

  /** The best places on up to `count` different ways, best first. */
  nearest(position: Position, count = 1): Place[] {
    return this.best(position, MAX_SNAP_METERS, () => true, count);
  }

  /** The same, within the point's own radius and range of headings. */
  around(point: StopPoint, count = 1): Place[] {
    const isStrict = point.heading !== undefined && point.headingRange !== undefined;
    const accepts = (projection: Projection): boolean => !isStrict || this.edgesHeading(projection, point).length > 0;
    return this.best(toPosition(point), point.radiusMeters ?? MAX_SNAP_METERS, accepts, count);
  }

  forStop(point: StopPoint): Place | undefined {
    const place = this.around(point).at(0);
    if (!place || point.heading === undefined || point.headingRange !== undefined)
      return place && this.directed(place, point);
    const position = toPosition(point);
    const hasHeading = (projection: Projection): boolean => this.edgesHeading(projection, point).length > 0;
    const reach = Math.min(place.offsetMeters + HEADING_DETOUR_METERS, point.radiusMeters ?? Infinity);
    return this.directed(this.best(position, reach, hasHeading, 1).at(0) ?? place, point);
  }

  /** Keeps to the direction that a stop's heading or kerb side asks for, if its road has it. */
  directed(place: Place, point: StopPoint): Place {
    const edges = point.heading === undefined ? undefined : this.edgesHeading(place, point);
    let onlyEdge = edges?.length === 1 ? edges[0] : undefined;
    if (point.kerbside && (!edges || edges.length > 1)) onlyEdge = this.edgeBeside(place, point);
    return onlyEdge === undefined ? place : { ...place, junction: NONE, onlyEdge };
  }

  /** Where a stop on a fragment may move to, if anywhere. */
  offFragment(position: Position): Place | undefined {
    return this.best(position, MAX_MOVE_METERS, ({ road }) => !this.map.index.isFragment(road), 1).at(0);
  }

  onWays(position: Position, ways: ReadonlySet<number>, maxMeters: number): Place | undefined {
    const { roadWay } = this.map.graph.roads;
    return this.best(position, maxMeters, ({ road }) => ways.has(roadWay[road]), 1).at(0);
  }

  private edgesHeading({ road, point }: Projection, { heading = 0, headingRange }: StopPoint): Edge[] {
    return edgesOf(road).filter(
      (edge) => this.costs.isOpen(edge) && isHeading(edge, point, heading, this.map.graph.roads, headingRange),
    );
  }

  private edgeBeside({ road, point, position, offsetMeters }: Place, stop: StopPoint): Edge | undefined {
    const { latE7, lonE7 } = toPosition(stop);
    const toStop = bearingDegrees(position.latE7, position.lonE7, latE7, lonE7);
    const side = sideOf(bearingAt(forwardEdge(road), point, this.map.graph.roads), toStop);
    if (!side || offsetMeters < CENTRE_METERS) return undefined;
    const isAtKerb = (side === 'left') === this.map.graph.factsOf(road).drivesOnLeft;
    const edge = edgesOf(road)[isAtKerb === (stop.kerbside === true) ? 0 : 1];
    return this.costs.isOpen(edge) ? edge : undefined;
  }

  private best(
    position: Position,
    maxMeters: number,
    accepts: (projection: Projection) => boolean,
    count: number,
  ): Place[] {
    const { roadWay } = this.map.graph.roads;
    for (let radius = Math.min(FIRST_RADIUS_METERS, maxMeters); ; radius = Math.min(3 * radius, maxMeters)) {
      const nearby = this.map.index.within(position, radius);
      // A road outside the radius scores more than the radius, so only scores within it are certain.
      const mostScore = radius < maxMeters ? radius : Infinity;
      const chosen: Place[] = [];
      const isNew = ({ road }: Projection): boolean => chosen.every((place) => roadWay[place.road] !== roadWay[road]);
      while (chosen.length < count) {
        const next = this.bestOf(nearby, mostScore, (projection) => accepts(projection) && isNew(projection));
        if (!next) break;
        chosen.push(this.place(next));
      }
      if (chosen.length === count || radius === maxMeters) return chosen;
    }
  }

  private bestOf(
    nearby: Projection[],
    mostScore: number,
    accepts: (projection: Projection) => boolean,
  ): Projection | undefined {
    let best: Projection | undefined;
    let least = mostScore;
    for (const projection of nearby) {
      // No score is below the distance, and this spares reading most roads' facts.
      if (projection.offsetMeters > least) continue;
      const score = this.score(projection);
      const isBetter = score < least || (score === least && projection.road < (best?.road ?? Infinity));
      if (!isBetter || !this.isUsable(projection.road) || !accepts(projection)) continue;
      best = projection;
      least = score;
    }
    return best;
  }

  /** How far away a place counts as being. */
  score({ road, offsetMeters }: Projection): number {
    const { class: roadClass, tunnel, bridge } = this.map.graph.factsOf(road);
    let handicap = NO_HANDICAP;
    if (roadClass === 'ferry') handicap = FERRY_HANDICAP;
    else if (tunnel) handicap = TUNNEL_HANDICAP;
    else if (roadClass === 'motorway' || (roadClass === 'trunk' && bridge)) handicap = MOTORWAY_HANDICAP;
    return handicap.meters + handicap.factor * offsetMeters;
  }

  place(projection: Projection): Place {
    const { firstPoint, roadLengthMeters, edgeTail } = this.map.graph.roads;
    const { road, offsetMeters } = projection;
    let { point, along } = projection;
    const meters = metersInto(projection, this.map.graph.roads);
    let share = meters / roadLengthMeters[road];
    let junction: Junction = NONE;
    if (Math.min(meters, roadLengthMeters[road] - meters) <= AT_JUNCTION_METERS) {
      const isAtEnd = share > 0.5;
      share = along = isAtEnd ? 1 : 0;
      point = isAtEnd ? firstPoint[road + 1] - 2 : firstPoint[road];
      junction = edgeTail[isAtEnd ? reverseOf(forwardEdge(road)) : forwardEdge(road)];
    }
    const position = this.map.index.positionOf({ road, point, along, offsetMeters });
    return { road, point, along, offsetMeters, position, share, junction, onlyEdge: NONE };
  }
}
