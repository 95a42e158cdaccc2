import { MilepostError } from '../errors.js';
import { bestOrder } from '../tour/order.js';
import { type Engine, Query } from './query.js';
import type { TourOptions } from './requests.js';
import { type Plan, planThrough, routeThrough, turnsAtStops } from './route.js';
import type { Stop } from './stop.js';
import { TourCosts } from './tour-costs.js';
import type { Trip } from './trip.js';

function unlessNoRoute<Result>(plan: () => Result): Result | MilepostError {
  try {
    return plan();
  } catch (error) {
    if (error instanceof MilepostError && error.code === 'no_route') return error;
    throw error;
  }
}

function blaming({ message, details }: MilepostError, stops: Stop[]): MilepostError {
  const points = stops.map(({ index }) => index);
  return new MilepostError('no_route', message, { point: points[0], points, blockedBy: details.blockedBy });
}

type Planner = (stops: Stop[]) => Trip | MilepostError;

/** Moves each stop that must move once and for all, so that the order is chosen for the places that are driven to. */
function settle(stops: Stop[], plan: Planner): void {
  const [start, end] = [stops[0], stops[stops.length - 1]];
  const anchor = stops.find((stop) => !stop.isMovable);
  for (const stop of stops.filter(({ isMovable }) => isMovable)) {
    const trial = [
      ...new Set([stop === end ? (anchor ?? start) : start, stop, stop === start ? (anchor ?? stops[1]) : end]),
    ];
    const trip = plan(trial);
    if (!(trip instanceof MilepostError)) stop.settledPlace = trip.places[trial.indexOf(stop)];
  }
}

/** Throws `no_route` for the stops that cannot be called at. */
function orderOf(query: Query, stops: Stop[], plan: Planner, options: TourOptions, effort: number): Stop[] {
  const [start, end] = [stops[0], stops[stops.length - 1]];
  const middle = stops.slice(1, -1);
  if (middle.length === 0) return stops;
  const costs = new TourCosts(
    query,
    stops.map(({ settledPlace }) => settledPlace),
    turnsAtStops(query, options),
  );
  if (options.free) costs.free(options.free);
  const failures = new Map<Stop, MilepostError>();
  middle.forEach((stop, index) => {
    if (costs.isJoined(index + 1)) return;
    const trip = plan([start, stop, end]);
    if (trip instanceof MilepostError) failures.set(stop, trip);
    else costs.guessLegsOf(index + 1);
  });
  const [first] = failures.values();
  if (failures.size === 0) return bestOrder(costs, effort)?.map((stop) => stops[stop]) ?? stops;

  const direct = plan([start, end]);
  if (direct instanceof MilepostError) throw blaming(direct, [end]);
  // If several stops and all of them are cut off, it is the start that is.
  throw blaming(first, failures.size > 1 && failures.size === middle.length ? [start] : [...failures.keys()]);
}

export function planTour(engine: Engine, options: TourOptions, effort = 1): Plan & { order: number[] } {
  const query = new Query(engine, options, options.points);
  const { roundTrip, free, points } = options;
  const stops = [...query.stops];
  if (roundTrip || free === 'end') stops.push(...query.snap(points.slice(0, 1), 'point'));
  if (free === 'start') stops.unshift(...query.snap(points.slice(-1), 'point'));
  const plan: Planner = (some) =>
    unlessNoRoute(() => planThrough(query, some, options, query.searches.search('auto')).trip);
  settle(stops, plan);
  const best = orderOf(query, stops, plan, options, effort);

  // A road may shut before the best order gets to it, and be open to another.
  const reversed = [best[0], ...best.slice(1, -1).reverse(), best[best.length - 1]];
  const errors: MilepostError[] = [];
  const driven = (all: Stop[]): Stop[] => all.slice(Number(free === 'start'), free === 'end' ? -1 : undefined);
  for (const inOrder of [best, reversed, stops].map(driven)) {
    const route = unlessNoRoute(() => routeThrough(query, inOrder, options));
    if (route instanceof MilepostError) errors.push(route);
    else return { ...route, order: inOrder.slice(0, query.stops.length).map(({ index }) => index) };
  }
  const leg = errors[0].details.leg as number;
  throw blaming(errors[0], [driven(best)[leg > 0 && leg === driven(best).length - 2 ? leg : leg + 1]]);
}
