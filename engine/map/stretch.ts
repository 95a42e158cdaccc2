import { bearingDegrees, E7, haversineMeters, type Position } from '../geo.js';
import type { RoadColumns } from './format.js';
import { type Edge, forwardEdge, isBackward, reverseOf, type Road, roadOf } from './ids.js';
import { segmentMeters } from './points.js';
import type { Projection, RoadIndex } from './road-index.js';

/** Part of an edge, between two shares of its length. */
export interface Stretch {
  edge: Edge;
  from: number;
  to: number;
}

export const edgesOf = (road: Road): Edge[] => [forwardEdge(road), reverseOf(forwardEdge(road))];

/** Turns a share of a road into the share of one of its edges, and back. */
export const alongEdge = (edge: Edge, share: number): number => (isBackward(edge) ? 1 - share : share);

export function reversed({ edge, from, to }: Stretch): Stretch {
  return { edge: reverseOf(edge), from: 1 - to, to: 1 - from };
}

export function metersOf(stretches: readonly Stretch[], { roadLengthMeters }: RoadColumns): number {
  return stretches.reduce((sum, { edge, from, to }) => sum + (to - from) * roadLengthMeters[roadOf(edge)], 0);
}

export function metersInto({ road, point, along }: Projection, { firstPoint, pointPosition }: RoadColumns): number {
  let meters = along * segmentMeters(pointPosition, point);
  for (let before = firstPoint[road]; before < point; before++) meters += segmentMeters(pointPosition, before);
  return meters;
}

export function shareOf(projection: Projection, roads: RoadColumns): number {
  const isAtEnd = projection.along === 1 && projection.point === roads.firstPoint[projection.road + 1] - 2;
  return isAtEnd ? 1 : Math.min(1, metersInto(projection, roads) / roads.roadLengthMeters[projection.road] || 0);
}

/** The place at a share of a road's length. */
export function projectionAt(
  road: Road,
  share: number,
  { firstPoint, pointPosition, roadLengthMeters }: RoadColumns,
): Projection {
  let left = share * roadLengthMeters[road];
  let point = firstPoint[road];
  for (; point < firstPoint[road + 1] - 2 && left > segmentMeters(pointPosition, point); point++) {
    left -= segmentMeters(pointPosition, point);
  }
  const along = share === 1 ? 1 : Math.min(1, left / segmentMeters(pointPosition, point) || 0);
  return { road, point, along, offsetMeters: 0 };
}

/** The course of an edge at a segment of its road. */
export function bearingAt(edge: Edge, point: number, { pointPosition }: RoadColumns): number {
  const [from, to] = isBackward(edge) ? [point + 1, point] : [point, point + 1];
  return bearingDegrees(
    pointPosition[2 * from],
    pointPosition[2 * from + 1],
    pointPosition[2 * to],
    pointPosition[2 * to + 1],
  );
}

const MOST_DEGREES_OFF_HEADING = 60;

export function isHeading(
  edge: Edge,
  point: number,
  heading: number,
  roads: RoadColumns,
  range = MOST_DEGREES_OFF_HEADING,
): boolean {
  return Math.abs(((bearingAt(edge, point, roads) - heading + 900) % 360) - 180) <= range;
}

const MOST_DEGREES_OFF_SIDE = 75;

/** Of a course. What lies ahead or behind, as beyond the end of a road, is on neither. */
export function sideOf(course: number, bearing: number): 'left' | 'right' | undefined {
  const degreesRight = (bearing - course + 720) % 360;
  if (Math.abs((degreesRight % 180) - 90) > MOST_DEGREES_OFF_SIDE) return undefined;
  return degreesRight < 180 ? 'right' : 'left';
}

/** In driving order. */
export function positionsOf(stretch: Stretch, roads: RoadColumns, index: RoadIndex): Position[] {
  if (isBackward(stretch.edge)) return positionsOf(reversed(stretch), roads, index).reverse();
  const [start, end] = [stretch.from, stretch.to].map((share) => projectionAt(roadOf(stretch.edge), share, roads));
  const positions = [index.positionOf(start)];
  for (let point = start.point + 1; point <= end.point; point++) {
    positions.push({ latE7: roads.pointPosition[2 * point], lonE7: roads.pointPosition[2 * point + 1] });
  }
  return [...positions, index.positionOf(end)];
}

export const metersBetween = (a: Position, b: Position): number => haversineMeters(a.latE7, a.lonE7, b.latE7, b.lonE7);
export const toCoordinates = ({ latE7, lonE7 }: Position): [number, number] => [lonE7 / E7, latE7 / E7];
export const fromCoordinates = ([lon, lat]: readonly number[]): Position => ({
  latE7: Math.round(lat * E7),
  lonE7: Math.round(lon * E7),
});
