import { basename } from 'node:path';
import type { z } from 'zod';
import { Atlas } from './atlas/atlas.js';
import { closureFileFor, isFolder, mapFilesIn, noMapIn } from './atlas/map-paths.js';
import { mapNameOf } from './atlas/open-map.js';
import { onFirstWithRoute, pickMap } from './atlas/pick-map.js';
import type { MapChange } from './atlas/watcher.js';
import type { Closures } from './closures/api.js';
import { createClosures } from './closures/closures.js';
import type { MapInfo } from './map/format.js';
import { isMapFile } from './map/map-file.js';
import type { Match, MatchRequest } from './match/api.js';
import { withGpxRead } from './match/gpx.js';
import { answerOsrm } from './osrm/answer.js';
import type { OsrmQuery } from './osrm/api.js';
import { AS_OBJECT, LONG_QUERIES, type LongQuery, readRequest, routeAsJson } from './queries/answers.js';
import { callback, fields, filePath, oneOf, oneOrMore } from './queries/fields.js';
import type { Engine } from './queries/query.js';
import type { IsochroneRequest, MatrixRequest, NearestRequest, RouteRequest, TourRequest } from './queries/requests.js';
import type { Isochrone, Matrix, Nearest, Route, Tour } from './queries/responses.js';
import { validate } from './queries/validate.js';
import { nameVehicles, type VehicleRequest, vehiclesByName } from './queries/vehicle-request.js';
import type { Speeds } from './speeds/api.js';

export interface OpenOptions {
  /** The closure file. Default: `closures.sqlite` beside the map. */
  closures?: string;
  /** Vehicles that requests may give by name. */
  vehicles?: Record<string, VehicleRequest>;
}

export interface WatchOptions extends OpenOptions {
  onChange?: (change: MapChange) => void;
}

export interface MapList {
  /** The largest first. */
  maps: (MapInfo & { name: string })[];
  /** Files that cannot be used. An earlier map of the same name stays in use. */
  refused: { name: string; reason: string }[];
}

/** Answers queries on one map or several. Requests and results are those of the HTTP API. */
export interface Router {
  /** Of the largest map. */
  readonly info: MapInfo;
  readonly closures: Closures;
  readonly speeds: Speeds;
  maps(): MapList;
  route(request: RouteRequest): Route;
  /** The same route as UTF-8 JSON, faster than `JSON.stringify(route(request))`. */
  routeJson(request: RouteRequest): Uint8Array;
  matrix(request: MatrixRequest): Matrix;
  tour(request: TourRequest): Tour;
  isochrone(request: IsochroneRequest): Isochrone;
  match(request: MatchRequest): Match;
  /** Answers on another thread, with UTF-8 JSON in pieces. The request may be UTF-8 JSON too. `language` is for one that names none. */
  inWorker(
    query: LongQuery,
    request: object | Uint8Array,
    signal?: AbortSignal,
    language?: string,
  ): Promise<Uint8Array[]>;
  nearest(request: NearestRequest): Nearest;
  /** What the server's OSRM paths call. Programs use those paths. */
  readonly osrm: {
    answer(query: OsrmQuery): Uint8Array;
    inWorker(query: OsrmQuery, signal: AbortSignal): Promise<Uint8Array[]>;
  };
  /** Prepares the hierarchy for a car's fastest routes now, so that even the first ones are at full speed. */
  prepare(): void;
  close(): void;
}

const MOST_PATHS = 1000;

const openOptions = fields(
  {
    closures: filePath.refine((path) => path !== ':memory:', { error: 'Give the path of a file.' }).optional(),
    vehicles: vehiclesByName.optional(),
  },
  'an object of options',
);
const longQuery = oneOf(Object.keys(LONG_QUERIES) as LongQuery[]);

function atlasFor(paths: string[], { closures, vehicles }: z.output<typeof openOptions>, isWatched: boolean): Atlas {
  return new Atlas(closureFileFor(paths, closures), nameVehicles(vehicles), isWatched);
}

/** Opens a map file, or the maps that are in a folder now. */
export function openMap(path: string, options: OpenOptions = {}): Router {
  const atlas = atlasFor([validate(filePath, path)], validate(openOptions, options), false);
  try {
    for (const file of isFolder(path) ? mapFilesIn(path, atlas.closureFile).filter(isMapFile) : [path])
      atlas.open(file);
    if (atlas.maps.length === 0) throw noMapIn([path]);
    return routerOn(atlas);
  } catch (error) {
    atlas.close();
    throw error;
  }
}

/** Opens and prepares map files and folders of them, and takes up each map that is imported there later. */
export async function watchMaps(paths: string | string[], options: WatchOptions = {}): Promise<Router> {
  const given = validate(oneOrMore(filePath, MOST_PATHS, 'paths'), paths);
  const schema = fields({ ...openOptions.shape, onChange: callback<MapChange>().optional() }, 'an object of options');
  const { onChange = () => undefined, ...rest } = validate(schema, options);
  const { MapWatcher } = await import('./atlas/watcher.js');
  const atlas = atlasFor(given, rest, true);
  try {
    await new MapWatcher(atlas, given, onChange).start();
    return routerOn(atlas);
  } catch (error) {
    atlas.close();
    throw error;
  }
}

function routerOn(atlas: Atlas): Router {
  const { state, background, speeds } = atlas;
  const upToDate =
    <Reply>(answer: (engine: Engine, request: unknown) => Reply) =>
    (request: unknown): Reply => {
      state.refreshIfStale();
      return onFirstWithRoute(atlas.maps, request, (engine) => answer(engine, request));
    };

  return {
    get info() {
      return atlas.maps[0].engine.map.info;
    },
    closures: createClosures(() => atlas.maps.map(({ engine }) => engine.layer), state, background),
    speeds: { set: (request) => speeds.set(request), clear: () => speeds.clear() },
    maps: () => ({
      maps: atlas.maps.map(({ name, engine }) => ({ name, ...engine.map.info })),
      // A server shows these to anyone, so they name no folder.
      refused: [...atlas.refusals].map(([path, reason]) => ({
        name: mapNameOf(path),
        reason: reason.replaceAll(path, () => basename(path)),
      })),
    }),
    route: upToDate(AS_OBJECT.route),
    routeJson: upToDate(routeAsJson),
    matrix: upToDate(AS_OBJECT.matrix),
    tour: upToDate(AS_OBJECT.tour),
    isochrone: upToDate(AS_OBJECT.isochrone),
    match: (request) => upToDate(AS_OBJECT.match)(withGpxRead(request)),
    nearest: upToDate(AS_OBJECT.nearest),
    async inWorker(query, request, signal, language) {
      atlas.closed.throwIfAborted();
      const { maps } = atlas;
      // With one map there is nothing to choose, and the parsing too is left to the worker.
      const known = maps.length > 1 && readRequest(request);
      return pickMap(maps, known).inWorker({ query: validate(longQuery, query), request, language }, signal);
    },
    osrm: {
      answer(query) {
        state.refreshIfStale();
        return onFirstWithRoute(atlas.maps, query.request, (engine) => answerOsrm(engine, query)[0]);
      },
      async inWorker(query, signal) {
        const map = pickMap(atlas.maps, query.request);
        const needsNodes = 'steps' in query.shape && query.shape.annotations.includes('nodes');
        const columns = needsNodes ? { pointNode: map.engine.map.pointNode } : undefined;
        return map.inWorker({ query: 'osrm', request: query, columns }, signal);
      },
    },
    prepare() {
      for (const { engine } of atlas.maps) {
        engine.searches.prepare();
        engine.map.prepare();
      }
    },
    close() {
      atlas.close();
    },
  };
}
