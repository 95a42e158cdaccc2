// A closure as it is stored, and as it is shown. The stored shape is part of the closure file's format.
import { MilepostError } from '../errors.js';
import { roadOf } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import { metersOf, positionsOf, type Stretch, toCoordinates } from '../map/stretch.js';
import { withOffset } from '../time.js';
import { alongLines, inPolygons, isTwoWay, locate, type Location } from './locate.js';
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
  /** How much of it lies on this map's roads. */
  match: Location['match'];
  /** What is closed on this map; with no match, what was closed when it was made. */
  roads: { type: 'FeatureCollection'; features: ClosedRoad[] };
}

/** A reply's own fields, which a request may repeat so that a closure can be read, edited and put back. */
export const REPLY_FIELDS = ['id', 'source', 'timeZone', 'state', 'match', 'roads', 'attribution'];

function identityOf({ info }: RoadMap): string {
  return `${info.source} ${info.importedAt} ${info.roads} ${info.roadKilometers}`;
}

/** One line for each unbroken run along a way. */
export function drawRoads(map: RoadMap, stretches: readonly Stretch[], terms: ClosureTerms): ClosedRoad[] {
  const features: ClosedRoad[] = [];
  for (const stretch of stretches) {
    const road = roadOf(stretch.edge);
    const way = map.graph.roads.roadWay[road];
    const line = positionsOf(stretch, map.graph.roads, map.index).map(toCoordinates);
    const last = features.at(-1);
    if (last?.properties.way === way && String(last.geometry.coordinates.at(-1)) === String(line[0])) {
      for (const position of line.slice(1)) last.geometry.coordinates.push(position);
    } else {
      const properties = { way, name: map.nameOf(road), direction: isTwoWay(terms) ? 'both' : 'forward' } as const;
      features.push({ type: 'Feature', properties, geometry: { type: 'LineString', coordinates: line } });
    }
  }
  return features;
}

const placeOf = ({ way, point, geometry, direction = 'both', heading }: ClosureTerms): string =>
  JSON.stringify([way, point, geometry, direction, heading]);

type Placement = Pick<ClosureRecord, 'timeZone' | 'roads' | 'location'>;

/** A stored closure, and where it lies on the map in use. */
export interface Located {
  record: ClosureRecord;
  location: Location;
}

function place(map: RoadMap, terms: ClosureTerms): Placement {
  const location = locate(map, terms);
  const { timeZone } = map.graph.factsOf(roadOf(location.stretches[0].edge));
  return {
    timeZone,
    roads: drawRoads(map, location.stretches, terms),
    location: { ...location, map: identityOf(map) },
  };
}

/** The same place again keeps what it closed, whatever has become of its way id, unless that is lost and this finds more. */
function placeAgain(map: RoadMap, terms: ClosureTerms, { record, location }: Located): Placement {
  if (location.match === 'full') return record;
  try {
    const fresh = place(map, terms);
    const { roads } = map.graph;
    return metersOf(fresh.location.stretches, roads) > metersOf(location.stretches, roads) ? fresh : record;
  } catch (error) {
    if (error instanceof MilepostError) return record;
    throw error;
  }
}

export function makeRecord(
  map: RoadMap,
  id: string,
  given: ClosureTerms,
  source?: string,
  before?: Located,
): ClosureRecord {
  const isSamePlace = before && placeOf(before.record.terms) === placeOf(given);
  const { timeZone, roads, location } = isSamePlace ? placeAgain(map, given, before) : place(map, given);
  const terms = { ...given };
  if (terms.from) terms.from = withOffset('from', terms.from, timeZone);
  if (terms.until) terms.until = withOffset('until', terms.until, timeZone, true);
  if (terms.from && terms.until && Date.parse(terms.until) <= Date.parse(terms.from)) {
    throw new MilepostError('invalid_request', `until: Give a time after ${terms.from}, when the closure starts.`);
  }
  return { id, source, terms, timeZone, roads, location };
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
