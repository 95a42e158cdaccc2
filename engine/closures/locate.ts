// Finds the stretches of road that a closure's way, point, line or polygon means.
import { MilepostError } from '../errors.js';
import { toPosition } from '../geo.js';
import { forwardEdge, NONE, reverseOf, roadOf } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import {
  alongEdge,
  edgesOf,
  fromCoordinates,
  isHeading,
  metersBetween,
  metersOf,
  reversed,
  shareOf,
  type Stretch,
} from '../map/stretch.js';
import type { Point } from '../queries/requests.js';
import { stretchesInPolygon } from './in-polygon.js';
import { LineMatcher, type MatchOptions } from './match-line.js';
import type { ClosureTerms } from './schema.js';

export const POINT_RADIUS_METERS = 50;
/** A point closes this much of its road on each side. */
const POINT_REACH_METERS = 5;
const AT_JUNCTION_METERS = 1;
const LINE_RADIUS_METERS = 25;
const LINE_STEP_METERS = 3;
const MOST_LINE_METERS = 500_000;
export const MOST_POLYGON_ROADS = 250_000;
/** Of a line's length, for a full match. Its ends may be trimmed, and a road is seldom drawn twice alike. */
const FULL_SHARE = 0.9;

/** Where a closure lies on one map. */
export interface Location {
  /** In the closed direction; see `isTwoWay`. */
  stretches: Stretch[];
  match: 'full' | 'partial' | 'none';
}

/** Whether the reverse of each stretch is closed too. */
export function isTwoWay({ direction = 'both', heading }: ClosureTerms): boolean {
  return direction === 'both' && heading === undefined;
}

function noRoad(detail: string): MilepostError {
  return new MilepostError('off_map', detail);
}

function onWay(map: RoadMap, way: number, direction: ClosureTerms['direction']): Stretch[] {
  const whole = map.ways.roadsOf(way).map((road) => ({ edge: forwardEdge(road), from: 0, to: 1 }));
  if (whole.length === 0)
    throw noRoad(`Way ${way} is not a road on this map. Check the id, or give a point or a line.`);
  const stretches = direction === 'backward' ? whole.map(reversed).reverse() : whole;
  if (direction && direction !== 'both' && stretches.every(({ edge }) => map.graph.turns.edgeVertex[edge] === NONE)) {
    throw noRoad(`Way ${way} is one-way, and has no ${direction} traffic. Give the other direction, or none.`);
  }
  return stretches;
}

function atPoint(map: RoadMap, point: Point, heading: number | undefined): Stretch[] {
  const { roads, turns } = map.graph;
  const nearest = map.index
    .within(toPosition(point), POINT_RADIUS_METERS)
    .sort((a, b) => a.offsetMeters - b.offsetMeters)
    .flatMap((projection) => edgesOf(projection.road).map((edge) => ({ projection, edge })))
    .find(({ projection, edge }) => {
      if (heading === undefined) return true;
      return turns.edgeVertex[edge] !== NONE && isHeading(edge, projection.point, heading, roads);
    });
  if (!nearest) {
    const road = heading === undefined ? 'road' : `road with traffic heading about ${heading}°`;
    throw noRoad(
      `There is no ${road} within ${POINT_RADIUS_METERS} m of ${point.lat},${point.lon}. Points are lat,lon.`,
    );
  }
  const around = (edge: number, share: number): Stretch => {
    const reach = POINT_REACH_METERS / roads.roadLengthMeters[roadOf(edge)];
    return { edge, from: Math.max(0, share - reach), to: Math.min(1, share + reach) };
  };
  const { edge, projection } = nearest;
  const share = alongEdge(edge, shareOf(projection, roads));
  const isAtJunction = Math.min(share, 1 - share) * roads.roadLengthMeters[projection.road] <= AT_JUNCTION_METERS;
  if (heading !== undefined || !isAtJunction) return [around(edge, share)];
  return map.graph.edgesFrom(roads.edgeTail[share < 0.5 ? edge : reverseOf(edge)]).map((exit) => around(exit, 0));
}

export function alongLines(map: RoadMap, lines: { coordinates: number[][]; options: MatchOptions }[]): Location {
  const paths = lines.map(({ coordinates }) => coordinates.map(fromCoordinates));
  const meters = paths
    .flatMap((path) => path.slice(1).map((to, index) => metersBetween(path[index], to)))
    .reduce((a, b) => a + b, 0);
  if (meters > MOST_LINE_METERS) {
    throw new MilepostError(
      'too_large',
      `The line is over ${MOST_LINE_METERS / 1000} km long. Positions are [longitude, latitude].`,
    );
  }
  const stretches = lines.flatMap(({ options }, index) => new LineMatcher(map, options).match(paths[index]));
  if (stretches.length === 0) return { stretches, match: 'none' };
  return { stretches, match: metersOf(stretches, map.graph.roads) >= FULL_SHARE * meters ? 'full' : 'partial' };
}

export function inPolygons(map: RoadMap, geometry: ClosureTerms['geometry']): Location | undefined {
  if (geometry?.type !== 'Polygon' && geometry?.type !== 'MultiPolygon') return undefined;
  const polygons = geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates;
  let stretches: Stretch[] = [];
  for (const rings of polygons) {
    const inside = stretchesInPolygon(map, rings, MOST_POLYGON_ROADS - stretches.length);
    if (!inside)
      throw new MilepostError('too_large', `The polygon spans over ${MOST_POLYGON_ROADS} roads. Give smaller areas.`);
    stretches = stretches.concat(inside);
  }
  return { stretches, match: stretches.length > 0 ? 'full' : 'none' };
}

/** Throws, with the reason, if the closure touches no road. */
export function locate(map: RoadMap, terms: ClosureTerms): Location {
  const { way, point, heading, geometry, direction } = terms;
  if (way !== undefined) return { stretches: onWay(map, way, direction), match: 'full' };
  if (point) return { stretches: atPoint(map, point, heading), match: 'full' };
  const order = 'Positions are [longitude, latitude].';
  if (geometry?.type !== 'LineString' && geometry?.type !== 'MultiLineString') {
    const inside = inPolygons(map, geometry);
    if (inside?.match !== 'full') throw noRoad(`The polygon holds no road of this map. ${order}`);
    return inside;
  }
  const options = {
    radiusMeters: LINE_RADIUS_METERS,
    leastStepMeters: LINE_STEP_METERS,
    withTraffic: !isTwoWay(terms),
  };
  const lines = geometry.type === 'LineString' ? [geometry.coordinates] : geometry.coordinates;
  const location = alongLines(
    map,
    lines.map((line) => ({ coordinates: direction === 'backward' ? line.toReversed() : line, options })),
  );
  if (location.match !== 'none') return location;
  const road = options.withTraffic ? 'road with traffic in that direction' : 'road';
  throw noRoad(
    `The line follows no ${road}. It must run along one, within ${LINE_RADIUS_METERS} m, not across it. ${order}`,
  );
}
