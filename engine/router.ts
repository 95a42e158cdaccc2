import { dirname, join } from 'node:path';
import { Background } from './background.js';
import type { Closures } from './closures/api.js';
import { ClosureState } from './closures/closure-state.js';
import { createClosures } from './closures/closures.js';
import { ClosureStore } from './closures/store.js';
import type { MapInfo } from './map/format.js';
import { MapFile } from './map/map-file.js';
import { RoadMap } from './map/road-map.js';
import { fields, filePath } from './queries/fields.js';
import { Line } from './queries/line.js';
import { findNearest } from './queries/nearest.js';
import { type NearestRequest, nearestRequest, type RouteRequest, routeRequest } from './queries/requests.js';
import type { Nearest, Route } from './queries/responses.js';
import { routeJson } from './queries/route-json.js';
import { findRoute } from './queries/route.js';
import { validate } from './queries/validate.js';
import { Searches } from './searches.js';
import type { Speeds } from './speeds/api.js';
import { createSpeeds } from './speeds/speeds.js';

export interface OpenOptions {
  /** The closure file. Default: `closures.sqlite` beside the map. */
  closures?: string;
}

/** Answers queries on one map. Requests and results are those of the HTTP API. */
export interface Router {
  readonly info: MapInfo;
  readonly closures: Closures;
  readonly speeds: Speeds;
  route(request: RouteRequest): Route;
  /** The same route as UTF-8 JSON, faster than `JSON.stringify(route(request))`. */
  routeJson(request: RouteRequest): Uint8Array;
  nearest(request: NearestRequest): Nearest;
  /** Prepares the hierarchy for fastest routes now, so that even the first ones are at full speed. */
  prepare(): void;
  close(): void;
}

const openOptions = fields({ closures: filePath.optional() }, 'an object of options');

export function openMap(path: string, options: OpenOptions = {}): Router {
  const { closures } = validate(openOptions, options);
  const file = new MapFile(validate(filePath, path));
  const store = new ClosureStore(closures ?? join(dirname(path), 'closures.sqlite'));
  try {
    return routerOn(file, store);
  } catch (error) {
    file.close();
    store.close();
    throw error;
  }
}

function routerOn(file: MapFile, store: ClosureStore): Router {
  const map = new RoadMap(file);
  const state = new ClosureState(map, store);
  const background = new Background();
  const searches = new Searches(map, state.effects, background);
  const sharedLine = new Line();

  function answer(request: RouteRequest): { route: Route; line: Line | undefined } {
    const options = validate(routeRequest, request);
    const line = options.geometry ? sharedLine : undefined;
    state.refreshIfStale();
    return { route: findRoute(map, searches, options, line), line };
  }

  return {
    info: map.info,
    closures: createClosures(map, state, background),
    speeds: createSpeeds(map, searches, background),
    route(request) {
      const { route, line } = answer(request);
      if (line) route.geometry = line.toGeoJson();
      return route;
    },
    routeJson(request) {
      const { route, line } = answer(request);
      return routeJson(route, line);
    },
    nearest: (request) => findNearest(map, searches.model('time'), validate(nearestRequest, request)),
    prepare() {
      searches.prepare();
      map.prepare();
    },
    close() {
      background.stop();
      state.close();
      file.close();
    },
  };
}
