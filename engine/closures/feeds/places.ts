// Turns the geometries of feeds into the places that a closure takes.
import type { ClosureRequest } from '../schema.js';
import { invalid } from './records.js';
import { listOf, numberOf, objectOf } from './values.js';

export type Place = Pick<ClosureRequest, 'way' | 'point' | 'geometry' | 'direction' | 'heading'>;

export function pointAt(position: unknown): Place {
  const [lon, lat] = listOf(position);
  return { point: { lat: numberOf('The latitude', lat), lon: numberOf('The longitude', lon) } };
}

/** A line that never leaves its first position is a point, which has no direction. */
export function lineThrough(positions: unknown[], direction: Place['direction']): Place {
  const [lon, lat] = listOf(positions[0]);
  if (positions.every((position) => listOf(position)[0] === lon && listOf(position)[1] === lat))
    return pointAt(positions[0]);
  return { geometry: { type: 'LineString', coordinates: positions as number[][] }, direction };
}

/** [longitude, latitude] positions from a list of numbers that has latitude first. */
export function positionsFromLatLon(field: string, text: string, dimensions = 2): number[][] {
  const numbers = text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((number) => numberOf(field, number));
  if (numbers.length === 0 || !(dimensions >= 2) || numbers.length % dimensions !== 0) {
    throw invalid(`${field} has ${numbers.length} numbers. Give a latitude and a longitude for each position.`);
  }
  return numbers.flatMap((lat, index) => (index % dimensions === 0 ? [[numbers[index + 1], lat]] : []));
}

/** The closure's schema judges the coordinates of lines and polygons. */
export function placesOfGeometry(geometry: unknown): Place[] {
  const { type, coordinates } = objectOf(geometry);
  if (listOf(coordinates).length > 0) {
    if (type === 'Point') return [pointAt(coordinates)];
    if (type === 'MultiPoint') return listOf(coordinates).map(pointAt);
    if (type === 'LineString' || type === 'MultiLineString' || type === 'Polygon' || type === 'MultiPolygon') {
      return [{ geometry: { type, coordinates } as Place['geometry'] }];
    }
  }
  throw invalid(
    'The geometry cannot be read. Give a Point, LineString or Polygon, or a Multi form of one, with coordinates.',
  );
}
