import { ATTRIBUTION } from '../map/format.js';
import type { RoadMap } from '../map/road-map.js';
import type { Search } from '../search/search.js';
import type { Searches } from '../searches.js';
import { readTime } from '../time.js';
import { distanceText, durationText, inUnits, type Units } from '../units.js';
import type { Line } from './line.js';
import { diversionNotice, movedNotice } from './notices.js';
import { planWithRecovery } from './recovery.js';
import type { RouteOptions } from './requests.js';
import { keepOrReroute, placeOnRoute } from './reroute.js';
import { type Leg, type Notice, type Route, snappedPoint, type Stats } from './responses.js';
import { Snapper } from './snap.js';
import { logTrip, type Totals } from './trip-log.js';
import { TripPlanner } from './trip.js';

function toLeg({ meters, milliseconds }: Totals, units: Units): Leg {
  return { distance: inUnits(meters, units), duration: Math.round(milliseconds / 100) / 10 };
}

/** Where legs take different algorithms, the one named is not the direct query. */
function counting(search: Search, stats: Stats): Search {
  return (problem) => {
    const outcome = search(problem);
    if (stats.settled === 0 || outcome.algorithm !== 'hierarchy') stats.algorithm = outcome.algorithm;
    stats.settled += outcome.settled;
    return outcome;
  };
}

/** The route without its geometry, which goes into `line` so that each caller can write it in its own form. */
export function findRoute(map: RoadMap, searches: Searches, options: RouteOptions, line: Line | undefined): Route {
  const { points, units, optimize, algorithm, heuristicWeight, currentWays } = options;
  const snapper = new Snapper(map, searches.model(optimize));
  const snapped = points.map((point, index) => snapper.snap(point, index, units)[0]);
  if (currentWays) snapped[0] = placeOnRoute(snapper, options, snapped[0]);

  const { timeZone } = map.graph.factsOf(snapped[0].road);
  const costs = searches.costs(
    optimize,
    options.departAt ? readTime('departAt', options.departAt, timeZone) : Date.now(),
  );
  const stats: Stats = { algorithm: algorithm === 'auto' ? 'hierarchy' : algorithm, settled: 0 };
  const search = searches.search(algorithm, heuristicWeight);
  const usual = new TripPlanner(
    costs,
    options.stats ? counting(search, stats) : search,
    options.turnAtStops,
    map.horizonMs,
  );
  const { planner, movedOff, trip: best } = planWithRecovery(map, snapper, usual, points, snapped);
  let trip = best;

  const notices: Notice[] = [];
  trip.places.forEach((place, point) => {
    if (place !== snapped[point]) notices.push(movedNotice(point, place, movedOff?.get(point), units));
  });
  if (heuristicWeight > 1) {
    notices.push({ code: 'approximate', message: `This route costs at most ${heuristicWeight} times the best one.` });
  }
  if (currentWays) {
    const choice = keepOrReroute(planner, searches.search('dijkstra', 1), trip, options);
    trip = choice.trip;
    notices.push(choice.notice);
  }
  const log = logTrip(costs, trip, line);
  const diversion = options.explain && diversionNotice(planner.with({}, searches.search('auto', 1)), trip, log, units);
  if (diversion) notices.push(diversion);

  const { distance, duration } = toLeg(log, units);
  const route: Route = {
    distance,
    units,
    duration,
    cost: trip.cost,
    text: { distance: distanceText(log.meters, units), duration: durationText(duration) },
    points: trip.places.map((place) => snappedPoint(map, place)),
    legs: log.legs.map((leg) => toLeg(leg, units)),
    notices,
    ways: log.ways,
    attribution: ATTRIBUTION,
  };
  if (options.stats) route.stats = stats;
  return route;
}
