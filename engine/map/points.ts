import { bearingDegrees, haversineMeters, longitudeScale, METERS_PER_E7, wrapLongitude } from '../geo.js';
import type { RoadColumns } from './format.js';
import { type Edge, isBackward, reverseOf, roadOf } from './ids.js';

/** The point at which an edge begins. */
export function startPoint(firstPoint: Int32Array, edge: Edge): number {
  return isBackward(edge) ? firstPoint[roadOf(edge) + 1] - 1 : firstPoint[roadOf(edge)];
}

/** The length of the segment from a point to the next. */
export function segmentMeters(pointPosition: Int32Array, point: number): number {
  const at = 2 * point;
  return haversineMeters(pointPosition[at], pointPosition[at + 1], pointPosition[at + 2], pointPosition[at + 3]);
}

/** A road's course is taken over this much of it, since its first segment may be a kink or have no length. */
const SIGHT_METERS = 10;

/** The course on which an edge leaves its junction. NaN for a road of no length. */
export function startBearing({ firstPoint, pointPosition }: RoadColumns, edge: Edge): number {
  const start = startPoint(firstPoint, edge);
  const end = startPoint(firstPoint, reverseOf(edge));
  const step = isBackward(edge) ? -1 : 1;
  const lat = pointPosition[2 * start];
  const lon = pointPosition[2 * start + 1];
  const scale = longitudeScale(lat);
  let point = start;
  let square: number;
  do {
    point += step;
    square = (pointPosition[2 * point] - lat) ** 2 + (wrapLongitude(pointPosition[2 * point + 1] - lon) * scale) ** 2;
  } while (square < (SIGHT_METERS / METERS_PER_E7) ** 2 && point !== end);
  return square > 0 ? bearingDegrees(lat, lon, pointPosition[2 * point], pointPosition[2 * point + 1]) : NaN;
}
