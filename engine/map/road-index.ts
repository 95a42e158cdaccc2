import Flatbush from 'flatbush';
import { HALF_TURN_E7, haversineMeters, longitudeScale, METERS_PER_E7, type Position, wrapLongitude } from '../geo.js';
import { type RoadColumns, SEGMENTS_PER_RUN, type SnapColumns } from './format.js';
import { NONE, type Road } from './ids.js';

/** A search for the nearest road starts this small, because most points are beside one. */
export const FIRST_RADIUS_METERS = 20;

/** The place on a road that is nearest to a position. */
export interface Projection {
  road: Road;
  /** The point at which the segment begins. */
  point: number;
  /** How far along that segment, from 0 to 1. */
  along: number;
  offsetMeters: number;
}

/** Finds roads by position. The R-tree only narrows the choice: it knows boxes in degrees, not lines in metres. */
export class RoadIndex {
  private readonly tree: Flatbush;

  constructor(
    private readonly roads: RoadColumns,
    private readonly columns: SnapColumns,
  ) {
    this.tree = Flatbush.from(columns.runTree.buffer);
  }

  isFragment(road: Road): boolean {
    return this.columns.roadIsFragment[road] === 1;
  }

  /** A projection onto every run within the radius. A long road may appear more than once. */
  within(position: Position, radiusMeters: number): Projection[] {
    const { latE7, lonE7 } = position;
    const scale = longitudeScale(latE7);
    const height = radiusMeters / METERS_PER_E7;
    const width = Math.min(height / scale, HALF_TURN_E7);
    const runsAround = (lon: number): number[] =>
      this.tree.search(lon - width, latE7 - height, lon + width, latE7 + height);
    let runs = runsAround(lonE7);
    if (Math.abs(lonE7) + width > HALF_TURN_E7) {
      runs = runs.concat(runsAround(lonE7 - Math.sign(lonE7) * 2 * HALF_TURN_E7));
    }
    const projections: Projection[] = [];
    for (const run of runs) {
      const projection = this.project(run, position, scale);
      if (projection.offsetMeters <= radiusMeters) projections.push(projection);
    }
    return projections;
  }

  /** How far off the nearest road of any kind is. Infinity if that is over `mostMeters`. */
  offsetWithin(position: Position, mostMeters: number): number {
    for (let radius = FIRST_RADIUS_METERS; ; radius *= 4) {
      const near = this.within(position, Math.min(radius, mostMeters));
      if (near.length > 0 || radius >= mostMeters)
        return near.reduce((least, { offsetMeters }) => Math.min(least, offsetMeters), Infinity);
    }
  }

  /** Roads with a run whose box touches this one, in E7 degrees. */
  roadsInBox(west: number, south: number, east: number, north: number): Road[] {
    const roads = this.tree.search(west, south, east, north).map((run) => this.columns.runRoad[run]);
    return [...new Set(roads)].sort((a, b) => a - b);
  }

  /** The same in any order, and faster. A long road may be visited more than once. Longitudes may run past 180. */
  forEachRoadInBox(west: number, south: number, east: number, north: number, visit: (road: Road) => void): void {
    let last = NONE;
    for (const shift of [0, -2 * HALF_TURN_E7, 2 * HALF_TURN_E7]) {
      this.tree.search(west + shift, south, east + shift, north, (run) => {
        const road = this.columns.runRoad[run];
        if (road !== last) visit((last = road));
        return false;
      });
    }
  }

  /** Roughly how far off the nearest accepted road is, at any distance. Infinity if the map has none. */
  estimateOffsetMeters(position: Position, accepts: (road: Road) => boolean): number {
    const { latE7, lonE7 } = position;
    const runs = this.tree.neighbors(lonE7, latE7, 64, Infinity, (run) => accepts(this.columns.runRoad[run]));
    const places = runs.map((run) => this.positionOf(this.project(run, position, longitudeScale(latE7))));
    return Math.min(...places.map((place) => haversineMeters(latE7, lonE7, place.latE7, place.lonE7)));
  }

  positionOf({ point, along }: Projection): Position {
    const { pointPosition } = this.roads;
    const lat = pointPosition[2 * point];
    const lon = pointPosition[2 * point + 1];
    return {
      latE7: Math.round(lat + along * (pointPosition[2 * point + 2] - lat)),
      lonE7: Math.round(wrapLongitude(lon + along * wrapLongitude(pointPosition[2 * point + 3] - lon))),
    };
  }

  /** Works in a plane around the position, where east and north have one scale. */
  private project(run: number, { latE7, lonE7 }: Position, scale: number): Projection {
    const { firstPoint, pointPosition } = this.roads;
    const road = this.columns.runRoad[run];
    const first = this.columns.runFirstPoint[run];
    const end = Math.min(first + SEGMENTS_PER_RUN, firstPoint[road + 1] - 1);
    let leastSquare = Infinity;
    let bestPoint = first;
    let bestAlong = 0;
    for (let point = first; point < end; point++) {
      const lat = pointPosition[2 * point];
      const lon = pointPosition[2 * point + 1];
      const east = wrapLongitude(lonE7 - lon) * scale;
      const north = latE7 - lat;
      const spanEast = wrapLongitude(pointPosition[2 * point + 3] - lon) * scale;
      const spanNorth = pointPosition[2 * point + 2] - lat;
      const spanSquare = spanEast * spanEast + spanNorth * spanNorth;
      const along = spanSquare > 0 ? Math.min(1, Math.max(0, (east * spanEast + north * spanNorth) / spanSquare)) : 0;
      const offEast = east - along * spanEast;
      const offNorth = north - along * spanNorth;
      const square = offEast * offEast + offNorth * offNorth;
      if (square < leastSquare) {
        leastSquare = square;
        bestPoint = point;
        bestAlong = along;
      }
    }
    return { road, point: bestPoint, along: bestAlong, offsetMeters: Math.sqrt(leastSquare) * METERS_PER_E7 };
  }
}
