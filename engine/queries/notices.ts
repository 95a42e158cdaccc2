import type { Effect } from '../closures/effects.js';
import { NO_CLOSURES } from '../cost/live-costs.js';
import { distanceText, durationText, inUnits, type Units } from '../units.js';
import { follow } from './drive.js';
import type { Notice } from './responses.js';
import type { Place } from './snap.js';
import { logTrip, type Totals } from './trip-log.js';
import { type Trip, type TripPlanner } from './trip.js';

const MOST_NAMED = 5;

export function closureNames(closures: readonly Effect[]): string {
  const names = closures.slice(0, MOST_NAMED).map(({ id, reason }) => (reason ? `${id} (${reason})` : id));
  const more = closures.length > MOST_NAMED ? ` and ${closures.length - MOST_NAMED} more` : '';
  return `${closures.length > 1 ? 'closures' : 'closure'} ${names.join(', ')}${more}`;
}

export function movedNotice(point: number, place: Place, closures: Effect[] | undefined, units: Units): Notice {
  const offset = distanceText(place.offsetMeters, units);
  if (!closures) {
    const cause = `The road nearest to point ${point + 1} is not connected to the rest of the route`;
    return { code: 'point_moved', message: `${cause}, so the point moved to one ${offset} away.`, point };
  }
  const message = `Point ${point + 1} lies within ${closureNames(closures)}, so it moved to an open place ${offset} away.`;
  return { code: 'point_moved', message, point, closures: closures.map(({ id }) => id) };
}

/** Compares a trip with the one that there would be without closures, and names those that are in that one's way. */
export function diversionNotice(planner: TripPlanner, trip: Trip, totals: Totals, units: Units): Notice | undefined {
  const { costs } = planner;
  const unclosed = planner.with(NO_CLOSURES);
  const usual = costs.hasClosures ? unclosed.plan(trip.places) : undefined;
  if (!usual || usual.cost >= trip.cost) return undefined;

  const closures = new Set<Effect>();
  let clock = 0;
  for (const drive of usual.drives) {
    if (!drive) continue;
    clock = follow(costs, drive, clock, (edge, from, to, elapsed) => {
      for (const { effect } of costs.stretchesOn(edge, from, to, elapsed)) closures.add(effect);
    });
  }
  const usually = logTrip(unclosed.costs, usual);
  const meters = totals.meters - usually.meters;
  const seconds = Math.round((totals.milliseconds - usually.milliseconds) / 100) / 10;
  const signed = (amount: number, text: string): string => `${text} ${amount < 0 ? 'less' : 'more'}`;
  const extra = `${signed(seconds, durationText(Math.abs(seconds)))} and ${signed(meters, distanceText(Math.abs(meters), units))}`;
  return {
    code: 'diverted',
    message: `Because of ${closureNames([...closures])}, this route takes ${extra}.`,
    closures: [...closures].map(({ id }) => id),
    extraDuration: seconds,
    extraDistance: inUnits(meters, units),
  };
}
