// Chooses the map for a request. The request has not been checked yet: the chosen map's engine does that.
import { MilepostError } from '../errors.js';
import { E7, longitudeScale, METERS_PER_E7, type Position, toPosition } from '../geo.js';
import { capitalized } from '../queries/cause-text.js';
import type { Engine } from '../queries/query.js';
import type { Point } from '../queries/requests.js';
import { MAX_SNAP_METERS } from '../queries/snap.js';
import { quote } from '../queries/validate.js';
import type { OpenMap } from './open-map.js';

/**
 * A point is on a map unless another has a road nearer to it by this much. The second is tried only if the first leaves
 * no map with all the points, as where one map lacks a new street.
 */
const SLACK_METERS = [20, 250];
/** More than any request may have. */
const MOST_POINTS = 100_001;

const LISTS = { point: 'point', points: 'point', sources: 'source', targets: 'target' };

interface Spot {
  point: Point;
  position: Position;
  kind: string;
  index: number;
}

export function mapNamedIn<Named extends { name: string }>(
  request: unknown,
  maps: readonly Named[],
): Named | undefined {
  const name = (request as { map?: unknown } | null | undefined)?.map;
  if (typeof name !== 'string') return undefined;
  const named = maps.find((map) => map.name === name);
  if (named) return named;
  const names = maps.map((map) => map.name).join(', ');
  throw new MilepostError('not_found', `map: There is no map ${quote(name)}. Use one of: ${names}.`);
}

function spotsOf(request: unknown): Spot[] {
  const spots: Spot[] = [];
  for (const [field, kind] of Object.entries(LISTS)) {
    const given = (Object(request) as Record<string, unknown>)[field];
    const points = (Array.isArray(given) ? given : [given]) as (Point | null | undefined)[];
    for (let index = 0; index < Math.min(points.length, MOST_POINTS); index++) {
      const point = points[index];
      if (point && Math.abs(point.lat) <= 90 && Math.abs(point.lon) <= 180)
        spots.push({ point, position: toPosition(point), kind, index });
    }
  }
  return spots;
}

/** From a map's bounding box, which is 0 inside it. */
function metersOutside({ engine }: OpenMap, { latE7, lonE7 }: Position): number {
  const [west, south, east, north] = engine.map.info.bbox;
  const up = Math.max(south * E7 - latE7, latE7 - north * E7, 0);
  const across = Math.max(west * E7 - lonE7, lonE7 - east * E7, 0);
  return up + across === 0
    ? 0
    : Math.hypot(up, Math.min(across, 360 * E7 - across) * longitudeScale(latE7)) * METERS_PER_E7;
}

const mayHold = (map: OpenMap, position: Position): boolean => metersOutside(map, position) <= MAX_SNAP_METERS;

function offsetOn(map: OpenMap, position: Position, mostMeters = MAX_SNAP_METERS): number {
  return mayHold(map, position) ? map.engine.map.index.offsetWithin(position, mostMeters) : Infinity;
}

/** A point that is on no map counts as on all, so that the chosen one reports it. */
function holds(map: OpenMap, maps: readonly OpenMap[], position: Position, slackMeters: number): boolean {
  if (maps.every((other) => other === map || !mayHold(other, position))) return true;
  const offset = offsetOn(map, position);
  const rivalMeters = Math.min(offset - slackMeters, MAX_SNAP_METERS);
  return (
    rivalMeters <= 0 || maps.every((other) => other === map || offsetOn(other, position, rivalMeters) === Infinity)
  );
}

function onDifferentMaps(maps: readonly OpenMap[], spots: Spot[]): MilepostError {
  const homeOf = ({ position }: Spot): OpenMap | undefined => {
    const offsets = maps.map((map) => offsetOn(map, position));
    return maps.find((_, at) => offsets[at] < Infinity && offsets[at] === Math.min(...offsets));
  };
  const first = spots.find(homeOf) as Spot;
  const home = homeOf(first) as OpenMap;
  const stray = spots.find(({ position }) => !holds(home, maps, position, SLACK_METERS[1])) as Spot;
  const names = [home.name, (homeOf(stray) as OpenMap).name];
  const [here, there] = [first, stray].map(
    ({ kind, index, point }, at) =>
      `${kind} ${index + 1} (${point.lat},${point.lon}) is on the map ${quote(names[at])}`,
  );
  return new MilepostError(
    'off_map',
    `${capitalized(here)}, and ${there}. To route between them, import their extracts together as one map.`,
    { point: stray.index, [stray.kind]: stray.index, maps: names },
  );
}

/** How near the points come to the edge of a map's bounding box, in E7. Near its edge, a map lacks the ways round. */
function marginOn({ engine }: OpenMap, spots: Spot[]): number {
  const [west, south, east, north] = engine.map.info.bbox.map((degrees) => degrees * E7);
  return spots.reduce((least, { position: { latE7, lonE7 } }) => {
    const across = Math.min(lonE7 - west, east - lonE7) * longitudeScale(latE7);
    return Math.min(least, across, latE7 - south, north - latE7);
  }, Infinity);
}

/** The maps that hold all the points, with the one that reaches furthest around them first. There is always one. */
export function* mapsFor(maps: readonly OpenMap[], request: unknown): Generator<OpenMap, void> {
  const named = mapNamedIn(request, maps);
  const spots = named ? [] : spotsOf(request);
  const near = maps.filter((map) => spots.some(({ position }) => mayHold(map, position)));
  if (near.length < 2) {
    yield named ?? near.at(0) ?? nearestTo(maps, spots.at(0)?.position);
    return;
  }
  const margins = new Map(near.map((map) => [map, marginOn(map, spots)]));
  near.sort((a, b) => (margins.get(b) as number) - (margins.get(a) as number));
  for (const slackMeters of SLACK_METERS) {
    let isFound = false;
    for (const map of near) {
      if (!spots.every(({ position }) => holds(map, near, position, slackMeters))) continue;
      isFound = true;
      yield map;
    }
    if (isFound) return;
  }
  throw onDifferentMaps(near, spots);
}

export function pickMap(maps: readonly OpenMap[], request: unknown): OpenMap {
  return maps.length === 1 ? (mapNamedIn(request, maps) ?? maps[0]) : (mapsFor(maps, request).next().value as OpenMap);
}

/** Where maps overlap, one may have a route that another's edge has cut. */
export function onFirstWithRoute<Reply>(
  maps: readonly OpenMap[],
  request: unknown,
  answer: (engine: Engine) => Reply,
): Reply {
  if (maps.length === 1) return answer(pickMap(maps, request).engine);
  let failure: unknown;
  for (const { engine } of mapsFor(maps, request)) {
    try {
      return answer(engine);
    } catch (error) {
      if (!(error instanceof MilepostError && error.code === 'no_route')) throw failure ?? error;
      failure ??= error;
    }
  }
  throw failure;
}

/** It can best say what is wrong with the point, such as that its latitude and longitude are swapped. */
function nearestTo(maps: readonly OpenMap[], position: Position | undefined): OpenMap {
  if (!position) return maps[0];
  const swapped = { latE7: position.lonE7, lonE7: position.latE7 };
  const distances = maps.map((map) => (mayHold(map, swapped) ? 0 : metersOutside(map, position)));
  return maps[distances.indexOf(Math.min(...distances))];
}
