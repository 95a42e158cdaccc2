import { haversineMeters } from '../geo.js';

/** The length of the segment from a point to the next. */
export function segmentMeters(pointPosition: Int32Array, point: number): number {
  const at = 2 * point;
  return haversineMeters(pointPosition[at], pointPosition[at + 1], pointPosition[at + 2], pointPosition[at + 3]);
}
