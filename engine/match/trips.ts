// Makes trips of the drives between fixes.
import type { LiveCosts } from '../cost/live-costs.js';
import { NONE } from '../map/ids.js';
import { type Drive, forEachPart } from '../queries/drive.js';
import type { Place } from '../queries/snap.js';
import type { Trip } from '../queries/trip.js';

function costOf(costs: LiveCosts, drive: Drive): number {
  const { turns } = costs.graph;
  let [cost, tail] = [0, drive.from.vertex];
  forEachPart(turns, drive, (edge, from, to, turn) => {
    cost += turn === NONE ? costs.edgeCost(edge, from, to, 0) : costs.turnCost(tail, turn, to, 0);
    if (turn !== NONE) tail = turns.turnHead[turn];
  });
  return cost;
}

export function tripOf(costs: LiveCosts, places: Place[], drives: Trip['drives']): Trip {
  const legCosts = drives.map((drive) => (drive ? costOf(costs, drive) : 0));
  return { cost: legCosts.reduce((a, b) => a + b, 0), drives, legCosts, places, stopsMs: places.map(() => 0) };
}

/** The same drive with a stop only at its ends, and where the vehicle turned round in mid-road. */
export function withoutFixes(costs: LiveCosts, { places, drives }: Trip): Trip {
  const stops = [places[0]];
  const legs: Drive[] = [];
  drives.forEach((drive, index) => {
    if (!drive) return;
    const leg = legs.at(-1);
    if (leg?.to.vertex === drive.from.vertex) {
      for (const turn of drive.turns) leg.turns.push(turn);
      leg.to = drive.to;
    } else {
      if (leg) stops.push(places[index]);
      legs.push({ ...drive, turns: [...drive.turns] });
    }
  });
  return tripOf(costs, [...stops, places[places.length - 1]], legs.length > 0 ? legs : [undefined]);
}

/** One after another, with a leg of no length across each break. That leg takes the line to where the next trip starts. */
export function acrossBreaks(costs: LiveCosts, trips: readonly Trip[]): Trip {
  const drives = trips.flatMap((trip, index) => {
    const start = trip.drives[0]?.from;
    return index === 0 ? trip.drives : [start && { from: start, turns: [], to: start }, ...trip.drives];
  });
  return tripOf(
    costs,
    trips.flatMap(({ places }) => places),
    drives,
  );
}
