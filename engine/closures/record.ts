// A closure as it is stored, and as it is shown. The stored shape is part of the closure file's format.
import { MilepostError } from '../errors.js';
import type { RoadMap } from '../map/road-map.js';
import { alongLines, inPolygons, isTwoWay, type Location } from './locate.js';
import type { ClosureTerms } from './schema.js';
import type { Edit } from './store.js';

/** A new import draws a road within a few metres of the old one. A wider search could close its neighbour instead. */
const REMATCH_RADIUS_METERS = 10;

export interface ClosedRoad {
  type: 'Feature';
  /** `forward` is along this line. */
  properties: { way: number; name: string; direction: 'both' | 'forward' };
  geometry: { type: 'LineString'; coordinates: [number, number][] };
}

export interface ClosureRecord {
  id: string;
  /** The feed that it came from. */
  source?: string;
  /** As given, with an offset on each time and limits in metres and tonnes. */
  terms: ClosureTerms;
  /** Of the schedule. */
  timeZone: string;
  /** What was closed when the closure was made. This, and no id, is what finds it on another import. */
  roads: ClosedRoad[];
  /** The same on the map that it was made on, to save matching it again there. */
  location: Location & { map: string };
}

export interface Closure extends ClosureTerms {
  id: string;
  source?: string;
  timeZone: string;
  /** `scheduled` is out of force now, and will be in force later. */
  state: 'active' | 'scheduled' | 'ended';
  /** How much of it lies on the roads of the map that holds most of it. */
  match: Location['match'];
  /** What is closed on the maps in use; with no match, what was closed when it was made. */
  roads: { type: 'FeatureCollection'; features: ClosedRoad[] };
}

/** A reply's own fields, which a request may repeat so that a closure can be read, edited and put back. */
export const REPLY_FIELDS = ['id', 'source', 'timeZone', 'state', 'match', 'roads', 'attribution'];

export function identityOf({ info }: RoadMap): string {
  return `${info.source} ${info.importedAt} ${info.roads} ${info.roadKilometers}`;
}

/** Nothing, if the record says what the stored one does. */
export function editFor(record: ClosureRecord, stored: ClosureRecord | undefined): Edit[] {
  if (!stored) return [{ action: 'created', record }];
  return JSON.stringify(record) === JSON.stringify(stored) ? [] : [{ action: 'updated', record }];
}

export function relocate(map: RoadMap, { terms, roads, location }: ClosureRecord): Location {
  if (location.map === identityOf(map)) return location;
  const options = { radiusMeters: REMATCH_RADIUS_METERS, leastStepMeters: 0, withTraffic: !isTwoWay(terms) };
  const lines = roads.map(({ geometry, properties }) => ({
    coordinates: geometry.coordinates,
    options: { ...options, likelyWay: properties.way },
  }));
  let found: Location;
  try {
    found = inPolygons(map, terms.geometry) ?? alongLines(map, lines);
  } catch (error) {
    // Too large for this map. It must not keep the other closures from loading.
    if (!(error instanceof MilepostError)) throw error;
    return { stretches: [], match: 'none' };
  }
  return found.match === 'full' ? { ...found, match: location.match } : found;
}
