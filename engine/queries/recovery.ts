import { MilepostError } from '../errors.js';
import { blame } from './blame.js';
import { departuresFrom } from './calls.js';
import { causeNames } from './cause-text.js';
import { follow } from './drive.js';
import type { Query } from './query.js';
import type { Cause } from './responses.js';
import type { Place } from './snap.js';
import { moveEnds, type Stop } from './stop.js';
import { cheapest, type Progress, type Trip, type TripPlanner } from './trip.js';

function noRoute({ vehicle }: Query, stops: Stop[], leg: number, blockedBy: Cause[]): MilepostError {
  const [from, to] = stops.map(({ name, point }) => `${name} (${point.lat},${point.lon})`);
  const remedies = new Set(
    blockedBy.map(({ kind }) => {
      if (kind === 'closure' || kind === 'timed') return 'another time';
      return kind === 'avoid' ? 'avoiding less' : 'another vehicle';
    }),
  );
  const message =
    blockedBy.length > 0
      ? `The way from ${from} to ${to} is blocked by ${causeNames(blockedBy)}. Try ${[...remedies].join(' or ')}, or move a point.`
      : `No road that a ${vehicle.type} may use leads from ${from} to ${to}. Move a point to a connected road, or import a larger area.`;
  return new MilepostError('no_route', message, { leg, blockedBy });
}

/**
 * Moves the ends of a leg that has no route, and otherwise says why there is none.
 * Undefined if the leg is so long that it must be planned again with no horizon.
 */
function recover(
  query: Query,
  planner: TripPlanner,
  stops: Stop[],
  leg: number,
  ends: Place[],
  before: Progress[],
): Place[] | undefined {
  const { elapsed } = cheapest(before);
  const loose = planner.with(query.looseCosts());
  const { vertexEdge } = query.map.graph.turns;
  const barredExits = departuresFrom(loose.costs, ends[0], elapsed).filter(
    ({ vertex }) => !query.costs.base.isOpen(vertexEdge[vertex]),
  );
  const loosened = before.map((progress) => ({ ...progress, departures: [...progress.departures, ...barredExits] }));
  const usual = loose.extend(loosened, ends[0], ends[1]).at(0);
  const arrival = usual?.drive ? follow(planner.costs, usual.drive, elapsed) : elapsed;
  if (planner.costs.isTimed && arrival - elapsed > planner.rules.horizonMs / 2) return undefined;

  const moved = moveEnds(query, stops, ends, usual !== undefined, {
    loosely: (from, to) => loose.between(from, to, elapsed) !== undefined,
    really: (from, to) => planner.between(from, to, elapsed) !== undefined,
    elapsed: [elapsed, arrival],
  });
  if (moved) return moved;
  throw noRoute(query, stops, leg, blame(query, planner, ends, before, usual));
}

/** Plans a trip, moving stops where it must. Throws `no_route`. */
export function planWithRecovery(
  query: Query,
  planner: TripPlanner,
  stops: Stop[],
): { trip: Trip; planner: TripPlanner } {
  const trip = planner.plan(
    stops.map(({ place }) => place),
    (leg, ends, before) => recover(query, planner, stops.slice(leg, leg + 2), leg, ends, before),
  );
  return trip ? { trip, planner } : planWithRecovery(query, planner.forLongTrips(), stops);
}
