import { dirname, join, resolve } from 'node:path';
import type { Closures } from './closures/api.js';
import { createClosures } from './closures/closures.js';
import { ClosureStore } from './closures/store.js';
import type { MapInfo } from './map/format.js';
import { MapFile } from './map/map-file.js';
import { type OpenEngine, openEngine } from './open-engine.js';
import { AS_OBJECT, LONG_QUERIES, type LongQuery, routeAsJson } from './queries/answers.js';
import { fields, filePath, oneOf } from './queries/fields.js';
import type { Engine } from './queries/query.js';
import type { IsochroneRequest, MatrixRequest, NearestRequest, RouteRequest, TourRequest } from './queries/requests.js';
import type { Isochrone, Matrix, Nearest, Route, Tour } from './queries/responses.js';
import { validate } from './queries/validate.js';
import { nameVehicles, type VehicleRequest, vehiclesByName } from './queries/vehicle-request.js';
import type { Speeds } from './speeds/api.js';
import { createSpeeds } from './speeds/speeds.js';
import type { Pool } from './workers/pool.js';

export interface OpenOptions {
  /** The closure file. Default: `closures.sqlite` beside the map. */
  closures?: string;
  /** Vehicles that requests may give by name. */
  vehicles?: Record<string, VehicleRequest>;
}

/** Answers queries on one map. Requests and results are those of the HTTP API. */
export interface Router {
  readonly info: MapInfo;
  readonly closures: Closures;
  readonly speeds: Speeds;
  route(request: RouteRequest): Route;
  /** The same route as UTF-8 JSON, faster than `JSON.stringify(route(request))`. */
  routeJson(request: RouteRequest): Uint8Array;
  matrix(request: MatrixRequest): Matrix;
  tour(request: TourRequest): Tour;
  isochrone(request: IsochroneRequest): Isochrone;
  /** Answers on another thread, with UTF-8 JSON in pieces. The request may be UTF-8 JSON too. */
  inWorker(query: LongQuery, request: object | Uint8Array, signal?: AbortSignal): Promise<Uint8Array[]>;
  nearest(request: NearestRequest): Nearest;
  /** Prepares the hierarchy for a car's fastest routes now, so that even the first ones are at full speed. */
  prepare(): void;
  close(): void;
}

const openOptions = fields(
  {
    closures: filePath.refine((path) => path !== ':memory:', { error: 'Give the path of a file.' }).optional(),
    vehicles: vehiclesByName.optional(),
  },
  'an object of options',
);
const longQuery = oneOf(Object.keys(LONG_QUERIES) as LongQuery[]);

export function openMap(path: string, options: OpenOptions = {}): Router {
  const { closures, vehicles } = validate(openOptions, options);
  const named = nameVehicles(vehicles);
  const file = new MapFile(validate(filePath, path));
  // Worker threads read the same file, wherever the program's folder is by then.
  const store = new ClosureStore(resolve(closures ?? join(dirname(path), 'closures.sqlite')));
  try {
    return routerOn(file, openEngine(file, store, named));
  } catch (error) {
    file.close();
    store.close();
    throw error;
  }
}

function routerOn(file: MapFile, engine: OpenEngine): Router {
  const { map, state, searches, background, vehicles } = engine;
  let pool: Promise<Pool> | undefined;
  let isClosed = false;

  const upToDate =
    <Reply>(answer: (engine: Engine, request: unknown) => Reply) =>
    (request: unknown): Reply => {
      state.refreshIfStale();
      return answer(engine, request);
    };

  async function startPool(): Promise<Pool> {
    const { Pool } = await import('./workers/pool.js');
    map.loadHierarchy();
    return new Pool({ columns: file.loaded, closureFile: state.store.path, vehicles });
  }

  return {
    info: map.info,
    closures: createClosures(map, state, background),
    speeds: createSpeeds(map, searches, background),
    route: upToDate(AS_OBJECT.route),
    routeJson: upToDate(routeAsJson),
    matrix: upToDate(AS_OBJECT.matrix),
    tour: upToDate(AS_OBJECT.tour),
    isochrone: upToDate(AS_OBJECT.isochrone),
    nearest: upToDate(AS_OBJECT.nearest),
    async inWorker(query, request, signal) {
      if (isClosed) throw new Error('The map was closed.');
      const threads = await (pool ??= startPool());
      return threads.run({ query: validate(longQuery, query), request, traffic: searches.traffic }, signal);
    },
    prepare() {
      searches.prepare();
      map.prepare();
    },
    close() {
      isClosed = true;
      pool
        ?.then((threads) => {
          threads.close();
        })
        .catch(() => undefined);
      background.stop();
      state.close();
      file.close();
    },
  };
}
