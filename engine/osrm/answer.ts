// Answers in the form of OSRM's protocol. The server has already turned the URL into a native request.
import { MilepostError } from '../errors.js';
import { planMatch } from '../match/match.js';
import { placesNear } from '../queries/nearest.js';
import type { Engine } from '../queries/query.js';
import { matrixRequest, nearestRequest, routeRequest, type TourOptions, tourRequest } from '../queries/requests.js';
import { type Plan, planRoute } from '../queries/route.js';
import { planTour } from '../queries/tour.js';
import { validate } from '../queries/validate.js';
import type { OsrmQuery, RouteShape, TripShape, WaypointShape } from './api.js';
import { headJson, routeJson, waypointJson } from './route-json.js';
import { tableJson } from './table.js';

type Of<Service> = Extract<OsrmQuery, { service: Service }>;

/** The protocol's clients expect an answer as quick as OSRM's one-pass heuristic gives. /tour searches for longer. */
const TRIP_EFFORT = 0.025;

const listJson = ({ withWaypoints }: WaypointShape, name: string, items: () => string[]): string =>
  withWaypoints ? `,"${name}":[${items().join()}]` : '';

function route(engine: Engine, { request, shape }: Of<'route'>): string {
  const { query, trip, alternatives = [] } = planRoute(engine, validate(routeRequest, request));
  const routes = [trip, ...alternatives].map((one) => routeJson(query, one, shape));
  const ends = shape.legEnds?.map((stop) => trip.places[stop]) ?? trip.places;
  return `"routes":[${routes.join()}]${listJson(shape, 'waypoints', () => ends.map((place) => waypointJson(engine.map, place, shape)))}`;
}

function nearest(engine: Engine, { request, shape, avoid }: Of<'nearest'>): string {
  const { map } = engine;
  const places = placesNear(engine, validate(nearestRequest, request), avoid as TourOptions['avoid']);
  const items = places
    .sort((a, b) => a.offsetMeters - b.offsetMeters)
    .map((place) =>
      waypointJson(map, place, shape, `,"nodes":[${map.pointNode[place.point]},${map.pointNode[place.point + 1]}]`),
    );
  return `"waypoints":[${shape.withWaypoints ? items.join() : ''}]`;
}

/** A tour starts at its first point. Where the protocol wants another round, the same stops are driven in that order. */
function roundOf(engine: Engine, options: TourOptions, { returns }: TripShape): Plan & { order: number[] } {
  const tour = planTour(engine, options, TRIP_EFFORT);
  if (!returns) return tour;
  const after = tour.order.indexOf(options.points.length - 1) + 1;
  const order = [...tour.order.slice(after), ...tour.order.slice(0, after)];
  const { vehicle, avoid } = options;
  const points = [...order, order[0]].map((index) => options.points[index]);
  return { ...planRoute(engine, validate(routeRequest, { points, vehicle, avoid })), order };
}

function trip(engine: Engine, { request, shape }: Of<'trip'>): string {
  const { query, trip: driven, order } = roundOf(engine, validate(tourRequest, request), shape);
  const waypoints = (): string[] =>
    order.map((_, index) => {
      const stop = order.indexOf(index);
      return waypointJson(engine.map, driven.places[stop], shape, `,"trips_index":0,"waypoint_index":${stop}`);
    });
  return `"trips":[${routeJson(query, driven, shape)}]${listJson(shape, 'waypoints', waypoints)}`;
}

/** The places of a matching at which its legs end: its own ends, and the fixes that were asked for. */
function legEndsIn(fixes: number[], { legEnds }: RouteShape): number[] | undefined {
  const wanted = new Set(legEnds);
  return (
    legEnds && fixes.flatMap((fix, stop) => (stop === 0 || stop === fixes.length - 1 || wanted.has(fix) ? stop : []))
  );
}

function match(engine: Engine, { request, shape }: Of<'match'>): string {
  const tracepoints = (request as { points: unknown[] }).points.map(() => 'null');
  const matchings = planMatch(engine, request)
    .filter(({ fixes }) => fixes.length > 1)
    .map(({ query, trip: driven, fixes, confidence }, index) => {
      const legEnds = legEndsIn(fixes, shape);
      const numberByStop = new Map((legEnds ?? [...fixes.keys()]).map((stop, number) => [stop, number]));
      fixes.forEach((fix, stop) => {
        const more = `,"matchings_index":${index},"waypoint_index":${numberByStop.get(stop) ?? 'null'},"alternatives_count":0`;
        tracepoints[fix] = waypointJson(engine.map, driven.places[stop], shape, more);
      });
      return routeJson(query, driven, { ...shape, legEnds }, `,"confidence":${confidence}`);
    });
  if (matchings.length === 0) throw new MilepostError('no_route', 'No two fixes in a row could be matched.');
  return `"matchings":[${matchings.join()}]${listJson(shape, 'tracepoints', () => tracepoints)}`;
}

/** UTF-8 JSON, in pieces. */
export function answerOsrm(engine: Engine, query: OsrmQuery): Uint8Array[] {
  if (query.service === 'table') return tableJson(engine, validate(matrixRequest, query.request), query.shape);
  const answer = { route, nearest, trip, match }[query.service] as (engine: Engine, query: OsrmQuery) => string;
  return [Buffer.from(`{${headJson(engine.map)},${answer(engine, query)}}`)];
}
