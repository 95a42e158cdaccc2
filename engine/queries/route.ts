import { ATTRIBUTION } from '../map/format.js';
import type { RoadMap } from '../map/road-map.js';
import type { Algorithm, Searches } from '../searches.js';
import { distanceText, durationText, inUnits, type Units } from '../units.js';
import { LegFinder } from './leg-finder.js';
import type { Line } from './line.js';
import type { RouteOptions } from './requests.js';
import { type Leg, type Notice, type Route, snappedPoint } from './responses.js';
import { type Place, Snapper } from './snap.js';
import { Stops } from './stop.js';
import { type Totals, TripLog } from './trip-log.js';
import { TripPlanner } from './trip.js';

function toLeg({ meters, milliseconds }: Totals, units: Units): Leg {
  return { distance: inUnits(meters, units), duration: Math.round(milliseconds / 100) / 10 };
}

function algorithmFor({ algorithm, heuristicWeight, optimize }: RouteOptions, searches: Searches): Algorithm {
  if (algorithm !== 'auto') return algorithm;
  return heuristicWeight > 1 ? 'astar' : searches.fastest(optimize);
}

function noticesFor({ heuristicWeight, units }: RouteOptions, snapped: Place[], places: Place[]): Notice[] {
  const notices: Notice[] = [];
  places.forEach((place, point) => {
    if (place === snapped[point]) return;
    const cause = `The road nearest to point ${point + 1} is not connected to the rest of the route`;
    const message = `${cause}, so the point moved to one ${distanceText(place.offsetMeters, units)} away.`;
    notices.push({ code: 'point_moved', message, point });
  });
  if (heuristicWeight > 1) {
    notices.push({ code: 'approximate', message: `This route costs at most ${heuristicWeight} times the best one.` });
  }
  return notices;
}

/** The route without its geometry, which goes into `line` so that each caller can write it in its own form. */
export function findRoute(map: RoadMap, searches: Searches, options: RouteOptions, line: Line | undefined): Route {
  const { points, units, optimize } = options;
  const costs = searches.costs(optimize);
  const snapper = new Snapper(map, costs);
  const snapped = points.map((point, index) => snapper.snap(point, index, units)[0]);

  const algorithm = algorithmFor(options, searches);
  const finder = new LegFinder(map.graph, costs, searches.search(algorithm, optimize, options.heuristicWeight));
  const planner = new TripPlanner(snapper, new Stops(map.graph, costs), finder, options.turnAtStops);
  const { cost, drives, places } = planner.plan(points, snapped);

  const log = new TripLog(map.graph, costs, line);
  const total = { meters: 0, milliseconds: 0 };
  line?.begin(places[0].position);
  const legs = drives.map((drive, leg) => {
    const totals = drive ? log.follow(drive, places[leg], places[leg + 1]) : { meters: 0, milliseconds: 0 };
    total.meters += totals.meters;
    total.milliseconds += totals.milliseconds;
    return toLeg(totals, units);
  });
  line?.finish();

  const { distance, duration } = toLeg(total, units);
  const route: Route = {
    distance,
    units,
    duration,
    cost,
    text: { distance: distanceText(total.meters, units), duration: durationText(duration) },
    points: places.map((place) => snappedPoint(map, place)),
    legs,
    notices: noticesFor(options, snapped, places),
    ways: log.ways,
    attribution: ATTRIBUTION,
  };
  if (options.stats) route.stats = { algorithm, settled: finder.settled };
  return route;
}
