// Keeps a vehicle on the route that it is driving, unless there is good reason to change.
import { NO_CLOSURES } from '../cost/live-costs.js';
import type { Search } from '../search/search.js';
import type { RouteOptions } from './requests.js';
import type { Notice } from './responses.js';
import type { Place, Snapper } from './snap.js';
import { logTrip } from './trip-log.js';
import { type Trip, type TripPlanner } from './trip.js';

/** A position fix is often nearer to a side street or the other carriageway than to the road being driven. */
const FIX_ERROR_METERS = 20;

/** The vehicle's place on its current route, if it is about as near as the nearest road. */
export function placeOnRoute(snapper: Snapper, { points, currentWays }: RouteOptions, nearest: Place): Place {
  return snapper.onWays(points[0], new Set(currentWays), nearest.offsetMeters + FIX_ERROR_METERS) ?? nearest;
}

/** `dijkstra` suits the search along the current ways, which has nowhere else to go. */
export function keepOrReroute(
  planner: TripPlanner,
  dijkstra: Search,
  best: Trip,
  options: RouteOptions,
): { trip: Trip; notice: Notice } {
  const along = planner.with({ ways: new Set(options.currentWays) }, dijkstra);
  const kept = along.plan(best.places);
  if (!kept) {
    const isBlocked = along.with(NO_CLOSURES).plan(best.places) !== undefined;
    const message = isBlocked ? 'A closure blocks the current route.' : 'The current route does not join these points.';
    return { trip: best, notice: { code: 'rerouted', message, cause: isBlocked ? 'blocked' : 'off_route' } };
  }
  // The margin is a share of the trip itself: a penalty for a local road, which both may carry, would swamp it.
  const { meters, milliseconds } = logTrip(planner.costs, kept);
  const size = options.optimize === 'time' ? milliseconds : 100 * meters;
  if (kept.cost - best.cost > options.rerouteMargin * size) {
    return {
      trip: best,
      notice: { code: 'rerouted', message: 'A new route is better than the current one.', cause: 'better' },
    };
  }
  return { trip: kept, notice: { code: 'route_kept', message: 'The current route is kept.' } };
}
