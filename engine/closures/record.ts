// A closure as it is stored, and as it is shown. The stored shape is part of the closure file's format.
import { MilepostError } from '../errors.js';
import { isBackward, roadOf } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import { metersOf, type Stretch } from '../map/stretch.js';
import { alongLines, inPolygons, isTwoWay, locate, type Location } from './locate.js';
import type { ClosureTerms } from './schema.js';
import type { Edit } from './store.js';

/** A new import draws a road within a few metres of the old one. A wider search could close its neighbour instead. */
const REMATCH_RADIUS_METERS = 10;
/** A road with another id and another name is the same one only if it lies just where that did. */
const STRANGER_RADIUS_METERS = 2;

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
  /** Its way came to a dead end there, as one does at the edge of an extract. Another map may have the rest. */
  mayGoOn?: true;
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

function rematch(map: RoadMap, { terms, roads }: ClosureRecord): Location {
  const within = (radiusMeters: number): Location => {
    const options = { radiusMeters, leastStepMeters: 0, withTraffic: !isTwoWay(terms) };
    return alongLines(
      map,
      roads.map(({ geometry, properties }) => ({
        coordinates: geometry.coordinates,
        options: { ...options, likelyWay: properties.way },
      })),
    );
  };
  const known = new Set(roads.flatMap(({ properties }) => [properties.way, properties.name]));
  const isStranger = ({ edge }: Stretch): boolean =>
    !known.has(map.graph.roads.roadWay[roadOf(edge)]) && !known.has(map.nameOf(roadOf(edge)));
  const found = within(REMATCH_RADIUS_METERS);
  if (!found.stretches.some(isStranger)) return found;
  const close = within(STRANGER_RADIUS_METERS);
  const stretches = [
    ...found.stretches.filter((stretch) => !isStranger(stretch)),
    ...close.stretches.filter(isStranger),
  ];
  if (stretches.length === found.stretches.length) return found;
  return { stretches, match: stretches.length === 0 ? 'none' : close.match === 'full' ? 'full' : 'partial' };
}

/** A way or a line that ran off the map that it was closed on may have more of itself on this one. */
function extended(map: RoadMap, { terms, location, mayGoOn }: ClosureRecord, found: Location): Location {
  const { roads } = map.graph;
  if (mayGoOn) {
    const isOnWay = ({ edge }: Stretch): boolean => roads.roadWay[roadOf(edge)] === terms.way;
    const sample = found.stretches.find(isOnWay);
    if (!sample) return found;
    // The way may have been reversed since.
    const whole = locate(map, {
      way: terms.way,
      direction: isTwoWay(terms) ? 'both' : isBackward(sample.edge) ? 'backward' : 'forward',
    });
    return { ...found, stretches: [...whole.stretches, ...found.stretches.filter((stretch) => !isOnWay(stretch))] };
  }
  if (location.match !== 'partial') return found;
  const fresh = unlessRefused(() => locate(map, terms));
  if (metersOf(fresh.stretches, roads) > metersOf(found.stretches, roads)) return fresh;
  return found.match === 'full' ? { ...found, match: 'partial' } : found;
}

/** One that is off this map, or too large for it, must not keep the other closures from loading. */
function unlessRefused(find: () => Location): Location {
  try {
    return find();
  } catch (error) {
    if (!(error instanceof MilepostError)) throw error;
    return { stretches: [], match: 'none' };
  }
}

export function relocate(map: RoadMap, record: ClosureRecord): Location {
  if (record.location.map === identityOf(map)) return record.location;
  return unlessRefused(() => inPolygons(map, record.terms.geometry) ?? extended(map, record, rematch(map, record)));
}
