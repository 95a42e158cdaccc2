import { MilepostError } from '../errors.js';
import { type Position, toPosition } from '../geo.js';
import { distanceText, type Units } from '../units.js';
import { capitalized } from './cause-text.js';
import type { StopPoint } from './requests.js';
import { MAX_SNAP_METERS, type Snapper } from './snap.js';
import type { StopKind } from './stop.js';

/** Beyond this, the distance is an estimate, because an exact one would read the whole map. */
const EXACT_OFFSET_METERS = 30_000;

export function offMap(snapper: Snapper, point: StopPoint, index: number, kind: StopKind, units: Units): MilepostError {
  const { map, isUsable, costs } = snapper;
  const position = toPosition(point);
  const offsetsWithin = (at: Position, meters: number): number[] =>
    map.index.within(at, meters).flatMap(({ road, offsetMeters }) => (isUsable(road) ? offsetMeters : []));
  let meters = map.index.estimateOffsetMeters(position, isUsable);
  if (meters < EXACT_OFFSET_METERS) meters = offsetsWithin(position, meters).reduce((a, b) => Math.min(a, b), meters);
  const fitsSwapped =
    Math.abs(point.lon) <= 90 &&
    offsetsWithin({ latE7: position.lonE7, lonE7: position.latE7 }, MAX_SNAP_METERS).length > 0;
  const [west, south, east, north] = map.info.bbox.map((degrees) => degrees.toFixed(3));
  let advice = `The map covers ${south},${west} to ${north},${east}.`;
  if (fitsSwapped) advice = `Latitude and longitude look swapped: ${point.lon},${point.lat} is on the map.`;
  if (meters <= MAX_SNAP_METERS) advice = 'No road fits its "radiusMeters" or "headingRange".';
  const offset = meters === Infinity ? 'far' : distanceText(meters, units);
  return new MilepostError(
    'off_map',
    `${capitalized(kind)} ${index + 1} (${point.lat},${point.lon}) is ${offset} from the nearest road open to ${costs.vehicle.type}s. ${advice}`,
    { point: index, [kind]: index, offsetMeters: Math.round(meters) },
  );
}
