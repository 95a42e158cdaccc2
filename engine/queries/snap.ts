import type { CostModel } from '../cost/cost-model.js';
import { MilepostError } from '../errors.js';
import { type Position, toPosition } from '../geo.js';
import { forwardEdge, type Junction, NONE, reverseOf, type Road } from '../map/ids.js';
import type { Projection } from '../map/road-index.js';
import type { RoadMap } from '../map/road-map.js';
import { metersInto } from '../map/stretch.js';
import { distanceText, type Units } from '../units.js';
import type { Point } from './requests.js';

export const MAX_SNAP_METERS = 2000;
const MAX_MOVE_METERS = 500;
const FIRST_RADIUS_METERS = 20;
/** A junction's position, typed with six decimals, is still that junction. */
const AT_JUNCTION_METERS = 0.1;
/** Beyond this, the distance in an `off_map` error is an estimate, because an exact one would read the whole map. */
const EXACT_OFFSET_METERS = 30_000;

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
}

export class Snapper {
  constructor(
    private readonly map: RoadMap,
    private readonly costs: CostModel,
  ) {}

  private readonly isUsable = (road: Road): boolean => {
    const edge = forwardEdge(road);
    return this.costs.isOpen(edge) || this.costs.isOpen(reverseOf(edge));
  };

  /** The best places on up to `count` different ways, best first. Throws `off_map` if there is none. */
  snap(point: Point, index: number, units: Units, count = 1): Place[] {
    const places = this.best(toPosition(point), MAX_SNAP_METERS, this.isUsable, count);
    if (places.length === 0) throw this.offMap(point, index, units);
    return places;
  }

  /** Where a stop on a fragment may move to, if anywhere. */
  offFragment(point: Point, place: Place): Place | undefined {
    const { index } = this.map;
    if (!index.isFragment(place.road)) return undefined;
    return this.best(
      toPosition(point),
      MAX_MOVE_METERS,
      (road) => !index.isFragment(road) && this.isUsable(road),
      1,
    ).at(0);
  }

  onWays(point: Point, ways: ReadonlySet<number>, maxMeters: number): Place | undefined {
    const { roadWay } = this.map.graph.roads;
    return this.best(toPosition(point), maxMeters, (road) => ways.has(roadWay[road]) && this.isUsable(road), 1).at(0);
  }

  private best(position: Position, maxMeters: number, accepts: (road: Road) => boolean, count: number): Place[] {
    const { roadWay } = this.map.graph.roads;
    for (let radius = FIRST_RADIUS_METERS; ; radius = Math.min(3 * radius, maxMeters)) {
      const ranked = this.map.index
        .within(position, radius)
        .filter(({ road }) => accepts(road))
        .map((projection) => ({ projection, score: this.score(projection) }))
        .sort((a, b) => a.score - b.score || a.projection.road - b.projection.road);
      const chosen: Projection[] = [];
      for (const { projection, score } of ranked) {
        // A road outside the radius scores more than the radius, so only scores within it are certain.
        if (chosen.length === count || (score > radius && radius < maxMeters)) break;
        if (chosen.every(({ road }) => roadWay[road] !== roadWay[projection.road])) chosen.push(projection);
      }
      if (chosen.length === count || radius === maxMeters) return chosen.map((projection) => this.place(projection));
    }
  }

  /** How far away a place counts as being. */
  score({ road, offsetMeters }: Projection): number {
    const { class: roadClass, tunnel } = this.map.graph.factsOf(road);
    let handicap = NO_HANDICAP;
    if (roadClass === 'ferry') handicap = FERRY_HANDICAP;
    else if (tunnel) handicap = TUNNEL_HANDICAP;
    else if (roadClass === 'motorway') handicap = MOTORWAY_HANDICAP;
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
    return { road, point, along, offsetMeters, position, share, junction };
  }

  private offMap(point: Point, index: number, units: Units): MilepostError {
    const position = toPosition(point);
    const offsetsWithin = (at: Position, meters: number): number[] =>
      this.map.index.within(at, meters).flatMap(({ road, offsetMeters }) => (this.isUsable(road) ? offsetMeters : []));
    let meters = this.map.index.estimateOffsetMeters(position, this.isUsable);
    if (meters < EXACT_OFFSET_METERS) meters = offsetsWithin(position, meters).reduce((a, b) => Math.min(a, b), meters);
    const fitsSwapped =
      Math.abs(point.lon) <= 90 &&
      offsetsWithin({ latE7: position.lonE7, lonE7: position.latE7 }, MAX_SNAP_METERS).length > 0;
    const [west, south, east, north] = this.map.info.bbox.map((degrees) => degrees.toFixed(3));
    const advice = fitsSwapped
      ? `Latitude and longitude look swapped: ${point.lon},${point.lat} is on the map.`
      : `The map covers ${south},${west} to ${north},${east}.`;
    const offset = meters === Infinity ? 'far' : distanceText(meters, units);
    return new MilepostError(
      'off_map',
      `Point ${index + 1} (${point.lat},${point.lon}) is ${offset} from the nearest road open to cars. ${advice}`,
      { point: index, offsetMeters: Math.round(meters) },
    );
  }
}
