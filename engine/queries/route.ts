import { findAlternatives } from '../alternatives/alternatives.js';
import { describeSteps, routeTexts } from '../directions/wording.js';
import { ATTRIBUTION } from '../map/format.js';
import type { Search } from '../search/search.js';
import { localTime } from '../time.js';
import { inSeconds, inUnits } from '../units.js';
import { diversionNotices } from './diversions.js';
import { Line } from './line.js';
import { movedNotice, snapNotices } from './notices.js';
import { type Engine, Query } from './query.js';
import { planWithRecovery } from './recovery.js';
import type { RouteOptions, TourOptions } from './requests.js';
import { keepOrReroute, stopOnRoute } from './reroute.js';
import { type Notice, type Route, type RoutePoint, snappedPoint, type Stats } from './responses.js';
import type { Stop } from './stop.js';
import { logTrip, type TripLog } from './trip-log.js';
import { type Trip, TripPlanner } from './trip.js';

/** A route that has been found, before it is put into any reply's form. */
export interface Plan {
  query: Query;
  trip: Trip;
  notices: Notice[];
  stats?: Stats;
  alternatives?: Trip[];
}

type Options = Omit<TourOptions, 'roundTrip'> & Partial<RouteOptions>;

/** Where legs take different algorithms, the one named is not the direct query. */
function counting(search: Search, stats: Stats): Search {
  return (problem) => {
    const outcome = search(problem);
    if (stats.settled === 0 || outcome.algorithm !== 'hierarchy') stats.algorithm = outcome.algorithm;
    stats.settled += outcome.settled;
    return outcome;
  };
}

function timedPoints(query: Query, { places, stopsMs }: Trip, { legs }: TripLog): RoutePoint[] {
  let time = query.departAt;
  return places.map((place, stop) => {
    const zone = query.zoneOf(place);
    const point: RoutePoint = snappedPoint(query.map, place);
    if (stop > 0) point.arriveAt = localTime((time += legs[stop - 1].milliseconds), zone);
    if (stop < legs.length) point.departAt = localTime((time += stop > 0 ? stopsMs[stop] : 0), zone);
    return point;
  });
}

/** The route without its geometry, which goes into `line` so that each caller can write it in its own form. */
export function describeRoute({ query, trip, notices, stats, alternatives }: Plan, line: Line | undefined): Route {
  const { units, vehicleUsed } = query;
  const log = logTrip(query.costs, trip, line);
  const route: Route = {
    distance: inUnits(log.meters, units),
    units,
    duration: inSeconds(log.milliseconds),
    cost: trip.cost,
    text: routeTexts(log, query, trip),
    tollDistance: inUnits(log.metersOn.tolls, units),
    ferryDistance: inUnits(log.metersOn.ferries, units),
    motorwayDistance: inUnits(log.metersOn.motorways, units),
    points: timedPoints(query, trip, log),
    legs: log.legs.map((leg) => ({ distance: inUnits(leg.meters, units), duration: inSeconds(leg.milliseconds) })),
    notices,
    ways: log.ways,
    attribution: ATTRIBUTION,
  };
  if (query.wantsSteps) describeSteps(query, trip).forEach((steps, leg) => (route.legs[leg].steps = steps));
  if (query.wantsSteps || query.language.locale) route.language = query.language.code;
  if (vehicleUsed) route.vehicle = vehicleUsed;
  if (stats) route.stats = stats;
  if (alternatives)
    route.alternatives = alternatives.map((other) =>
      wholeRoute({ query, trip: other, notices: [] }, line !== undefined),
    );
  return route;
}

export function wholeRoute(plan: Plan, withGeometry: boolean): Route {
  const line = withGeometry ? new Line() : undefined;
  const route = describeRoute(plan, line);
  if (line) route.geometry = line.toGeoJson();
  return route;
}

export const turnsAtStops = ({ vehicle }: Query, { turnAtStops }: Options): boolean =>
  turnAtStops ?? vehicle.type !== 'truck';

export function planThrough(
  query: Query,
  stops: Stop[],
  options: Options,
  search: Search,
): { trip: Trip; planner: TripPlanner } {
  const rules = {
    turnAtStops: turnsAtStops(query, options),
    horizonMs: query.map.horizonMs,
    stopsMs: stops.map(({ point }) => Math.round(1000 * (point.stopSeconds ?? 0))),
  };
  return planWithRecovery(query, new TripPlanner(query.costs, search, rules), stops);
}

export function routeThrough(query: Query, stops: Stop[], options: Options): Plan {
  const { searches } = query;
  const { algorithm, heuristicWeight = 1, currentWays, rerouteMargin = 0 } = options;
  const stats: Stats = { algorithm: algorithm === 'auto' ? 'hierarchy' : algorithm, settled: 0 };
  const search = searches.search(algorithm, heuristicWeight);
  const { planner, trip: best } = planThrough(query, stops, options, options.stats ? counting(search, stats) : search);
  let trip = best;

  const notices: Notice[] = [];
  stops.forEach((stop, index) => {
    const place = trip.places[index];
    notices.push(...(place === stop.place ? snapNotices(stop, query) : [movedNotice(stop, place, query)]));
  });
  if (heuristicWeight > 1) {
    notices.push({ code: 'approximate', message: `This route costs at most ${heuristicWeight} times the best one.` });
  }
  if (currentWays) {
    const choice = keepOrReroute(query, planner, trip, currentWays, rerouteMargin);
    trip = choice.trip;
    notices.push(choice.notice);
  }
  if (options.explain)
    notices.push(...diversionNotices(query, planner.with(query.costs, searches.search('auto')), trip));

  trip.points = stops.map(({ point }) => point);
  const alternatives = options.alternatives ? findAlternatives(query, planner, trip, options.alternatives) : undefined;
  for (const other of alternatives ?? []) other.points = trip.points;
  return { query, trip, notices, stats: options.stats ? stats : undefined, alternatives };
}

export function planRoute(engine: Engine, options: RouteOptions): Plan {
  const query = new Query(engine, options, options.points);
  const { stops } = query;
  if (options.currentWays) stops[0] = stopOnRoute(query, stops[0], options.currentWays);
  return routeThrough(query, stops, options);
}
