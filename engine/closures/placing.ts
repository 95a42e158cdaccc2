// Puts a closure on the maps in use, and shows it as it lies on them.
import { MilepostError } from '../errors.js';
import { toPosition } from '../geo.js';
import { type Edge, reverseOf, roadOf } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import { metersOf, positionsOf, type Stretch, toCoordinates } from '../map/stretch.js';
import { withOffset } from '../time.js';
import type { ClosureLayer, Entry } from './layer.js';
import { isTwoWay, locate, type Location, POINT_RADIUS_METERS } from './locate.js';
import { type ClosedRoad, type Closure, type ClosureRecord, identityOf } from './record.js';
import type { ClosureTerms } from './schema.js';

interface Placed {
  map: RoadMap;
  location: Location;
}

type Placement = Pick<ClosureRecord, 'timeZone' | 'roads' | 'location' | 'mayGoOn'>;

const metersOn = ({ map, location }: Placed): number => metersOf(location.stretches, map.graph.roads);

/** Those that it touches, with the map that holds most of it first. */
function bestFirst(all: Placed[]): Placed[] {
  const touched = all.filter(({ location }) => location.match !== 'none');
  return touched.length > 1 ? touched.sort((a, b) => metersOn(b) - metersOn(a)) : touched;
}

/** One line for each unbroken run along a way. */
function drawRoads(map: RoadMap, stretches: readonly Stretch[], terms: ClosureTerms): ClosedRoad[] {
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

const stepsOf = ({ properties, geometry: { coordinates } }: ClosedRoad): string[] =>
  coordinates.slice(1).map((to, index) => `${properties.way} ${String(coordinates[index])} ${String(to)}`);

/** Where maps overlap, a line that another has drawn is left out. */
function drawOnAll(placed: Placed[], terms: ClosureTerms): ClosedRoad[] {
  const byMap = placed.map(({ map, location }) => drawRoads(map, location.stretches, terms));
  return byMap.reduce((roads, more) => {
    const drawn = new Set(roads.flatMap(stepsOf));
    return roads.concat(more.filter((road) => stepsOf(road).some((step) => !drawn.has(step))));
  });
}

/** A point means one road: the nearest on any map. */
function mapsFor(layers: readonly ClosureLayer[], { point }: ClosureTerms): RoadMap[] {
  const maps = layers.map(({ map }) => map);
  if (!point || maps.length === 1) return maps;
  const offsets = maps.map(({ index }) => index.offsetWithin(toPosition(point), POINT_RADIUS_METERS));
  return [maps[offsets.indexOf(Math.min(...offsets))]];
}

/** Throws, with the reason, if the closure touches no road of any map. */
function locateOnAll(layers: readonly ClosureLayer[], terms: ClosureTerms): Placed[] {
  let refusal: unknown;
  const placed = mapsFor(layers, terms).flatMap((map) => {
    try {
      return { map, location: locate(map, terms) };
    } catch (error) {
      if (!(error instanceof MilepostError && error.code === 'off_map')) throw error;
      // A map that has the way can say what is wrong with it.
      if (!refusal || (terms.way !== undefined && map.ways.roadsOf(terms.way).length > 0)) refusal = error;
      return [];
    }
  });
  if (placed.length === 0) throw refusal;
  return bestFirst(placed);
}

function placementOf(placed: Placed[], terms: ClosureTerms): Placement {
  const [{ map, location }] = placed;
  const { timeZone } = map.graph.factsOf(roadOf(location.stretches[0].edge));
  const isDeadEnd = (edge: Edge): boolean => map.graph.edgesFrom(map.graph.roads.edgeTail[edge]).length === 1;
  const mayGoOn =
    terms.way !== undefined && location.stretches.some(({ edge }) => isDeadEnd(edge) || isDeadEnd(reverseOf(edge)));
  return {
    timeZone,
    roads: drawOnAll(placed, terms),
    location: { ...location, map: identityOf(map) },
    mayGoOn: mayGoOn || undefined,
  };
}

const findOnAll = (layers: readonly ClosureLayer[], record: ClosureRecord): Placed[] =>
  bestFirst(layers.map((layer) => ({ map: layer.map, location: layer.locationOf(record) })));

/** The same place again keeps what it closed, whatever has become of its way id, unless that is lost and this finds more. */
function placeAgain(layers: readonly ClosureLayer[], terms: ClosureTerms, record: ClosureRecord): Placement {
  const now = findOnAll(layers, record).at(0);
  if (now?.location.match === 'full') return record;
  try {
    const fresh = locateOnAll(layers, terms);
    return metersOn(fresh[0]) > (now ? metersOn(now) : 0) ? placementOf(fresh, terms) : record;
  } catch (error) {
    if (error instanceof MilepostError) return record;
    throw error;
  }
}

const placeOf = ({ way, point, geometry, direction = 'both', heading }: ClosureTerms): string =>
  JSON.stringify([way, point, geometry, direction, heading]);

export function makeRecord(
  layers: readonly ClosureLayer[],
  id: string,
  given: ClosureTerms,
  source?: string,
  before?: ClosureRecord,
): ClosureRecord {
  const isSamePlace = before && placeOf(before.terms) === placeOf(given);
  const { timeZone, roads, location, mayGoOn } = isSamePlace
    ? placeAgain(layers, given, before)
    : placementOf(locateOnAll(layers, given), given);
  const terms = { ...given };
  if (terms.from) terms.from = withOffset('from', terms.from, timeZone);
  if (terms.until) terms.until = withOffset('until', terms.until, timeZone, true);
  if (terms.from && terms.until && Date.parse(terms.until) <= Date.parse(terms.from)) {
    throw new MilepostError('invalid_request', `until: Give a time after ${terms.from}, when the closure starts.`);
  }
  return { id, source, terms, timeZone, roads, location, mayGoOn };
}

export function showClosure(layers: readonly ClosureLayer[], { record, timetable }: Entry): Closure {
  const { id, source, terms, timeZone } = record;
  const now = Date.now();
  const isActive = timetable.spanAt(now).isInForce;
  const placed = findOnAll(layers, record);
  const isAsMade = placed.every(({ location }) => location === record.location);
  // A copy, so that a caller who edits the reply does not edit the closure.
  return structuredClone({
    id,
    ...(source === undefined ? {} : { source }),
    ...terms,
    timeZone,
    state: isActive ? 'active' : timetable.isEverInForce(now, Infinity) ? 'scheduled' : 'ended',
    match: placed.some(({ location }) => location.match === 'full') ? 'full' : (placed.at(0)?.location.match ?? 'none'),
    roads: { type: 'FeatureCollection', features: isAsMade ? record.roads : drawOnAll(placed, terms) },
  });
}
