// A stand-in for the shared query flags, and for the engine's matrix, tour and stop times.
import { MilepostError } from '../engine/errors.js';
import type { Point, RouteRequest } from '../engine/queries/requests.js';
import type { Notice, Route, SnappedPoint } from '../engine/queries/responses.js';
import { openMap, type Router as EngineRouter } from '../engine/router.js';
import { withOffset } from '../engine/time.js';
import type { Units } from '../engine/units.js';

export type QueryFlags = Record<string, string | boolean | undefined>;
export type QueryOptions = Omit<RouteRequest, 'points'> & { units: Units };

type Stop = Point & { heading?: number; kerbside?: boolean; stopSeconds?: number };
type TimedRoute = Omit<Route, 'points'> & { points: (SnappedPoint & { arriveAt?: string; departAt?: string })[] };
interface Matrix extends Pick<Route, 'units' | 'attribution'> {
  durations: (number | null)[][];
  distances: (number | null)[][];
  sources: SnappedPoint[];
  targets: SnappedPoint[];
  notices: Notice[];
}

export interface Router extends EngineRouter {
  matrix(request: QueryOptions & { sources: Stop[]; targets?: Stop[] }): Matrix;
  tour(request: QueryOptions & { points: Stop[]; roundTrip?: boolean }): TimedRoute & { order: number[] };
}

function extended(engine: EngineRouter): Router {
  const route = (request: RouteRequest): Route =>
    engine.route({ ...request, points: request.points.map(({ lat, lon }) => ({ lat, lon })) });
  const between = (points: Stop[], options: QueryOptions): Route | undefined => {
    try {
      return route({ ...options, points, geometry: false });
    } catch (error) {
      if (error instanceof MilepostError && error.code === 'no_route') return undefined;
      throw error;
    }
  };
  return {
    ...engine,
    route,
    matrix({ sources, targets = sources, ...options }) {
      const routes = sources.map((from) => targets.map((to) => between([from, to], options)));
      const snapped = (stop: Stop): SnappedPoint =>
        engine.nearest({ point: { lat: stop.lat, lon: stop.lon } }).results[0];
      return {
        durations: routes.map((row) => row.map((cell) => cell?.duration ?? null)),
        distances: routes.map((row) => row.map((cell) => cell?.distance ?? null)),
        units: options.units,
        sources: sources.map(snapped),
        targets: targets.map(snapped),
        notices: [],
        attribution: engine.info.attribution,
      };
    },
    tour({ points, roundTrip = true, ...options }) {
      const point = points.findIndex((stop) => !between([points[0], stop, points[0]], options));
      if (point >= 0) throw new MilepostError('no_route', `No road leads to point ${point + 1} and back.`, { point });
      const stops = roundTrip ? [...points, points[0]] : points;
      const reply = route({ ...options, points: stops });
      const [zone] = engine.info.timeZones;
      let clock = Date.parse(withOffset('departAt', options.departAt ?? new Date().toISOString(), zone));
      const after = (seconds: number): string =>
        withOffset(
          'time',
          new Date((clock += Math.round(seconds) * 1000)).toLocaleString('sv', { timeZone: zone }),
          zone,
        );
      const timed = reply.points.map((place, index) => ({
        ...place,
        ...(index > 0 && { arriveAt: after(reply.legs[index - 1].duration) }),
        ...(index < reply.legs.length && { departAt: after(index > 0 ? (stops[index].stopSeconds ?? 0) : 0) }),
      }));
      return { ...reply, points: timed, order: points.map((_, index) => index) };
    },
  };
}

export async function withQuery<T>(
  map: string,
  { closures, ...flags }: QueryFlags,
  work: (router: Router, options: QueryOptions) => T | Promise<T>,
): Promise<T> {
  const router = openMap(map, { closures: closures as string | undefined });
  try {
    return await work(extended(router), { units: 'km', ...flags });
  } finally {
    router.close();
  }
}
