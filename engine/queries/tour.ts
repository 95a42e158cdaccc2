import { INFINITE } from '../cost/cost-model.js';
import { MilepostError } from '../errors.js';
import { Table } from '../matrix/table.js';
import { bestOrder, type TourProblem } from '../tour/order.js';
import { callsOnTheWay } from './calls.js';
import type { Line } from './line.js';
import { type Engine, Query } from './query.js';
import type { TourOptions } from './requests.js';
import type { Route, Tour } from './responses.js';
import { routeThrough, turnsAtStops } from './route.js';
import type { Stop } from './stop.js';

/** The costs between all ways of calling at the stops, of which the first and the last are the tour's ends. */
function problemOf(query: Query, stops: Stop[], turnAtStops: boolean): TourProblem {
  const table = new Table(query);
  const { cells } = table;
  const callsByStop = stops.map(({ place }, index) => {
    const calls = index > 0 && index < stops.length - 1 ? callsOnTheWay(cells.costs, place, turnAtStops) : [];
    const isFree = calls.length === 0 || (calls.length === 1 && turnAtStops);
    return isFree
      ? [{ from: table.source(place), to: table.target(place) }]
      : calls.map((call) => ({
          from: cells.source(place, call.departures(0)),
          to: cells.target(place, call.arrivals),
        }));
  });
  const calls = callsByStop.flat();
  const count = calls.length;
  const places = calls.map(({ from }) => from.place);
  const costs = new Float64Array(count * count);
  cells.forEachLine(
    { places, endAt: (call) => calls[call].from },
    { places, endAt: (call) => calls[call].to },
    (line, row) => {
      line.cost.forEach((cost, column) => (costs[row * count + column] = cost < INFINITE ? cost : Infinity));
    },
  );

  const firstCall = new Int32Array(stops.length + 1);
  callsByStop.forEach(({ length }, stop) => (firstCall[stop + 1] = firstCall[stop] + length));
  // Where no way of calling joins two stops, the route will move one of them if it can.
  for (let from = 0; from < stops.length; from++) {
    const rows = callsByStop[from].map((_, call) => (firstCall[from] + call) * count);
    for (let to = 0; to < stops.length; to++) {
      if (costs[rows[0] + firstCall[to]] < Infinity) continue;
      const block = rows.map((row) => costs.subarray(row + firstCall[to], row + firstCall[to + 1]));
      if (block.some((part) => part.some((cost) => cost < Infinity))) continue;
      const cost = table.afterMoving(stops[from], stops[to])?.cost ?? Infinity;
      for (const part of block) part.fill(cost);
    }
  }
  return { firstCall, costs };
}

/** Stops that cannot lie between the tour's ends. */
function strandedStops({ firstCall, costs }: TourProblem, stops: Stop[]): Stop[] {
  const count = firstCall[stops.length];
  const isJoined = (call: number): boolean => costs[call] + costs[call * count + count - 1] < Infinity;
  return stops.slice(1, -1).filter((_, index) => {
    for (let call = firstCall[index + 1]; call < firstCall[index + 2]; call++) if (isJoined(call)) return false;
    return true;
  });
}

export function findTour(engine: Engine, options: TourOptions, line: Line | undefined): Tour {
  const query = new Query(engine, options, options.points);
  const stops = options.roundTrip ? [...query.stops, query.stops[0]] : query.stops;
  const [start, end] = [stops[0], stops[stops.length - 1]];
  const route = (inOrder: Stop[], culprits: Stop[] = []): Route => {
    try {
      return routeThrough(query, inOrder, options, line);
    } catch (error) {
      if (!(error instanceof MilepostError) || error.code !== 'no_route') throw error;
      const { leg, blockedBy } = error.details as { leg: number; blockedBy: unknown };
      const blamed = culprits.length > 0 ? culprits : [inOrder[inOrder[leg + 1] === end ? leg : leg + 1]];
      const points = blamed.map(({ index }) => index);
      throw new MilepostError('no_route', error.message, { point: points[0], points, blockedBy });
    }
  };

  const problem = problemOf(query, stops, turnsAtStops(query, options));
  const stranded = strandedStops(problem, stops);
  const order = stranded.length === 0 ? bestOrder(problem) : undefined;
  if (order) {
    const inOrder = order.map((stop) => stops[stop]);
    return { ...route(inOrder), order: inOrder.slice(0, query.stops.length).map(({ index }) => index) };
  }

  // A route says what is in the way. If several stops and all of them are cut off, it is the start that is.
  const isStartCutOff = stranded.length > 1 && stranded.length === stops.length - 2 && start === end;
  if (start !== end) route([start, end], [end]);
  if (stranded.length > 0) route([start, stranded[0], end], isStartCutOff ? [start] : stranded);
  const advice = 'One-way streets, limits or closures keep some of them apart. Try fewer points, or another time.';
  throw new MilepostError(
    'no_route',
    `No order was found in which a ${query.vehicle.type} can call at all points. ${advice}`,
    {
      blockedBy: [],
    },
  );
}
