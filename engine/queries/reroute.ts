// Keeps a vehicle on the route that it is driving, unless there is good reason to change.
import { toPosition } from '../geo.js';
import type { Query } from './query.js';
import type { Notice } from './responses.js';
import { Stop } from './stop.js';
import { logTrip } from './trip-log.js';
import { type Trip, type TripPlanner } from './trip.js';

/** A position fix is often nearer to a side street or the other carriageway than to the road being driven. */
const FIX_ERROR_METERS = 20;

/** Puts the vehicle on its current route, if that is about as near as the nearest road. */
export function stopOnRoute(query: Query, stop: Stop, currentWays: number[]): Stop {
  const { point, place } = stop;
  const ways = new Set(currentWays);
  if (ways.has(query.map.graph.roads.roadWay[place.road])) return stop;
  const onRoute = query.snapper.onWays(toPosition(point), ways, place.offsetMeters + FIX_ERROR_METERS);
  return onRoute ? new Stop(query, point, stop.index, stop.kind, query.snapper.directed(onRoute, point)) : stop;
}

export function keepOrReroute(
  query: Query,
  planner: TripPlanner,
  best: Trip,
  currentWays: number[],
  margin: number,
): { trip: Trip; notice: Notice } {
  const along = { ways: new Set(currentWays) };
  // It suits a search that has nowhere else to go.
  const dijkstra = query.searches.search('dijkstra');
  const kept = planner.with(query.costs.with(along), dijkstra).plan(best.places);
  if (!kept) {
    const isBlocked = planner.with(query.looseCosts().with(along), dijkstra).plan(best.places) !== undefined;
    const message = isBlocked ? 'The current route is blocked.' : 'The current route does not join these points.';
    return { trip: best, notice: { code: 'rerouted', message, cause: isBlocked ? 'blocked' : 'off_route' } };
  }
  // The margin is a share of the trip itself: a penalty for a local road, which both may carry, would swamp it.
  const { meters, milliseconds } = logTrip(query.costs, kept);
  const size = query.costs.base.objective === 'time' ? milliseconds : 100 * meters;
  if (kept.cost - best.cost > margin * size) {
    return {
      trip: best,
      notice: { code: 'rerouted', message: 'A new route is better than the current one.', cause: 'better' },
    };
  }
  return { trip: kept, notice: { code: 'route_kept', message: 'The current route is kept.' } };
}
