import type { Network } from './network.js';
import type { Random } from './random.js';
import type { Tour } from './tour.js';

const MOST_STRETCHES = 3;
const LONGEST_STRETCH = 10;
const HOPS_BETWEEN_STRETCHES = 2;
/** Trying one place for a call takes about a quarter as long as looking at a move. */
const STEPS_PER_TRY = 0.25;

/**
 * Takes out a few stretches that lie close together, and puts each stop back at its cheapest place and call.
 * Returns the steps that it took.
 */
export function reinsertStops(tour: Tour, random: Random): number {
  const { network } = tour;
  const { stopOf } = network;
  const removed = nearbyStops(tour, random);
  const isRemoved = new Uint8Array(network.stopCount);
  for (const stop of removed) isRemoved[stop] = 1;
  const calls: number[] = [];
  for (const call of tour.calls) if (!isRemoved[stopOf[call]]) calls.push(call);
  const steps = removed.length * network.callCount * STEPS_PER_TRY;
  while (removed.length > 0) insert(network, calls, removed.splice(random.below(removed.length), 1)[0]);
  tour.changeTo(calls);
  return steps;
}

function nearbyStops({ network, calls, placeOf }: Tour, random: Random): number[] {
  const stops: number[] = [];
  let call = calls[random.below(calls.length)];
  for (let stretches = 1 + random.below(MOST_STRETCHES); stretches > 0; stretches--) {
    const length = 1 + random.below(LONGEST_STRETCH);
    const first = placeOf[network.stopOf[call]] - random.below(length);
    for (let place = Math.max(first, 1); place < Math.min(first + length, calls.length - 1); place++) {
      const stop = network.stopOf[calls[place]];
      if (!stops.includes(stop)) stops.push(stop);
    }
    call = network.wander(call, HOPS_BETWEEN_STRETCHES, random);
  }
  return stops;
}

function insert(network: Network, calls: number[], stop: number): void {
  let least = Infinity;
  let bestPlace = 0;
  let bestCall = 0;
  for (let place = 1; place < calls.length; place++) {
    const before = calls[place - 1];
    const after = calls[place];
    const leg = network.cost(before, after);
    for (let call = network.firstCall[stop]; call < network.firstCall[stop + 1]; call++) {
      const detour = network.cost(before, call) + network.cost(call, after) - leg;
      if (detour >= least) continue;
      least = detour;
      bestPlace = place;
      bestCall = call;
    }
  }
  calls.splice(bestPlace, 0, bestCall);
}
