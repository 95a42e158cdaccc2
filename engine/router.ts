import { OBJECTIVES } from './cost/cost-model.js';
import type { MapInfo } from './map/format.js';
import { MapFile } from './map/map-file.js';
import { RoadMap } from './map/road-map.js';
import { Line } from './queries/line.js';
import { findNearest } from './queries/nearest.js';
import {
  fields,
  filePath,
  flag,
  type NearestRequest,
  nearestRequest,
  type RouteRequest,
  routeRequest,
} from './queries/requests.js';
import type { Nearest, Route } from './queries/responses.js';
import { routeJson } from './queries/route-json.js';
import { findRoute } from './queries/route.js';
import { validate } from './queries/validate.js';
import { Searches } from './searches.js';

export interface OpenOptions {
  /** For a program that asks for a route or two and exits: `auto` then takes A*, which needs no preparation. */
  fewRoutes?: boolean;
}

/** Answers queries on one map. Requests and results are those of the HTTP API. */
export interface Router {
  readonly info: MapInfo;
  route(request: RouteRequest): Route;
  /** The same route as UTF-8 JSON, faster than `JSON.stringify(route(request))`. */
  routeJson(request: RouteRequest): Uint8Array;
  nearest(request: NearestRequest): Nearest;
  /** Does now the work that the first fastest route and the first shortest route would otherwise wait for. */
  prepare(): void;
  close(): void;
}

const openOptions = fields({ fewRoutes: flag.default(false) }, 'an object of options');

export function openMap(path: string, options: OpenOptions = {}): Router {
  const { fewRoutes } = validate(openOptions, options);
  const file = new MapFile(validate(filePath, path));
  try {
    return routerOn(file, fewRoutes);
  } catch (error) {
    file.close();
    throw error;
  }
}

function routerOn(file: MapFile, fewRoutes: boolean): Router {
  const map = new RoadMap(file);
  const searches = new Searches(map, fewRoutes);
  const sharedLine = new Line();

  function answer(request: RouteRequest): { route: Route; line: Line | undefined } {
    const options = validate(routeRequest, request);
    const line = options.geometry ? sharedLine : undefined;
    return { route: findRoute(map, searches, options, line), line };
  }

  return {
    info: map.info,
    route(request) {
      const { route, line } = answer(request);
      if (line) route.geometry = line.toGeoJson();
      return route;
    },
    routeJson(request) {
      const { route, line } = answer(request);
      return routeJson(route, line);
    },
    nearest: (request) => findNearest(map, searches.costs('time'), validate(nearestRequest, request)),
    prepare() {
      for (const objective of OBJECTIVES) searches.metric(objective);
    },
    close() {
      file.close();
    },
  };
}
