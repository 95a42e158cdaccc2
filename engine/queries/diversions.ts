// Compares a trip with those that there would be with less in the way, and names what is in their way.
import { type LiveCosts, NO_CLOSURES } from '../cost/live-costs.js';
import { distanceText, durationText, inSeconds, inUnits } from '../units.js';
import { causeNames } from './cause-text.js';
import { follow } from './drive.js';
import { withCauses } from './notices.js';
import { distinct, obstaclesOn } from './obstacles.js';
import type { Query } from './query.js';
import type { Cause, Notice } from './responses.js';
import { logTrip, type Totals } from './trip-log.js';
import type { Trip, TripPlanner } from './trip.js';

function causesAlong(query: Query, { drives, stopsMs }: Trip, chosenBy: LiveCosts): Cause[] {
  const causes: Cause[] = [];
  let clock = 0;
  drives.forEach((drive, leg) => {
    if (leg > 0) clock += stopsMs[leg];
    if (!drive) return;
    clock = follow(query.costs, drive, clock, (edge, from, to, elapsed, turn) => {
      for (const { cause } of obstaclesOn(query, { edge, from, to }, turn, elapsed, chosenBy.base)) causes.push(cause);
    });
  });
  return causes;
}

function noticeOf(causes: Cause[], diverted: Totals, usual: Totals, { units, costs }: Query): Notice {
  const meters = diverted.meters - usual.meters;
  const seconds = inSeconds(diverted.milliseconds - usual.milliseconds);
  const signed = (amount: number, text: string): string => `${text} ${amount < 0 ? 'less' : 'more'}`;
  const extra = `${signed(seconds, durationText(Math.abs(seconds)))} and ${signed(meters, distanceText(Math.abs(meters), units))}`;
  const isBetter = costs.base.objective === 'time' ? seconds < 0 : meters < 0;
  const drawback = isBetter ? ', but by roads or turns that it would rather keep off' : '';
  const message = `Because of ${causeNames(causes)}, this route takes ${extra}${drawback}.`;
  return withCauses(
    { code: 'diverted', message, extraDuration: seconds, extraDistance: inUnits(meters, units) },
    causes,
  );
}

/** One for what closures add, and one for what limits, timed rules and things avoided add to the trip without those. */
export function diversionNotices(query: Query, planner: TripPlanner, trip: Trip): Notice[] {
  const notices: Notice[] = [];
  const unclosed = query.costs.with(NO_CLOSURES);
  const open = (query.costs.hasClosures ? planner.with(unclosed).plan(trip.places) : undefined) ?? trip;
  const openTotals = logTrip(unclosed, open);
  const closures = distinct(causesAlong(query, open, unclosed).filter(({ kind }) => kind === 'closure'));
  if (open.cost < trip.cost) notices.push(noticeOf(closures, logTrip(query.costs, trip), openTotals, query));

  const measure = query.costs.base.objective === 'time' ? 'milliseconds' : 'meters';
  const blocked = [...new Set([query.looseCosts(), query.looseCosts('car')])].flatMap((loose) => {
    const usual = planner.with(loose).plan(trip.places);
    if (!usual) return [];
    const causes = causesAlong(query, usual, loose).filter(({ kind }) => kind !== 'closure');
    // Timed at this vehicle's speeds, which its costs do not tell.
    const totals = logTrip(unclosed, { ...usual, legCosts: usual.legCosts.map(() => Infinity) });
    const isBetter = loose === query.looseCosts() ? usual.cost < open.cost : totals[measure] < openTotals[measure];
    return isBetter && causes.length > 0 ? { causes, totals } : [];
  });
  const best = blocked
    .map(({ totals }) => totals)
    .sort((a, b) => a[measure] - b[measure])
    .at(0);
  if (best) notices.push(noticeOf(distinct(blocked.flatMap(({ causes }) => causes)), openTotals, best, query));
  return notices;
}
