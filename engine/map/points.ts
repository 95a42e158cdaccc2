import { haversineMeters } from '../geo.js';
import { type Edge, isBackward, roadOf } from './ids.js';

/** The point at which an edge begins. */
export function startPoint(firstPoint: Int32Array, edge: Edge): number {
  return isBackward(edge) ? firstPoint[roadOf(edge) + 1] - 1 : firstPoint[roadOf(edge)];
}

/** The length of the segment from a point to the next. */
export function segmentMeters(pointPosition: Int32Array, point: number): number {
  const at = 2 * point;
  return haversineMeters(pointPosition[at], pointPosition[at + 1], pointPosition[at + 2], pointPosition[at + 3]);
}
