// Ways to join up a tour after two or three cuts. Each is made only if its true cost is lower, and says whether it was.
import type { Tour } from './tour.js';

export function tryReversal(tour: Tour, cutA: number, cutB: number): boolean {
  const { calls, legs } = tour;
  const p = Math.min(cutA, cutB);
  const q = Math.max(cutA, cutB);
  if (reversedCost(tour, calls[p], p, q, calls[q + 1]) >= legs[p] + legs[q]) return false;
  tour.reverse(p, q);
  return true;
}

/** Swaps the two stretches between three cuts. Both keep their direction, so one-way streets are no obstacle. */
export function trySwap(tour: Tour, cutA: number, cutB: number, cutC: number): boolean {
  const { network, calls, legs } = tour;
  const p = Math.min(cutA, cutB, cutC);
  const r = Math.max(cutA, cutB, cutC);
  const q = cutA + cutB + cutC - p - r;
  const added =
    network.cost(calls[p], calls[q + 1]) + network.cost(calls[r], calls[p + 1]) + network.cost(calls[q], calls[r + 1]);
  if (added >= legs[p] + legs[q] + legs[r]) return false;
  tour.swap(p, q, r, false, false);
  return true;
}

/** Swaps the two stretches between three cuts and reverses one, or reverses both where they are. */
export function tryTwist(tour: Tour, cutA: number, cutB: number, cutC: number): boolean {
  const { network, calls, legs } = tour;
  const p = Math.min(cutA, cutB, cutC);
  const r = Math.max(cutA, cutB, cutC);
  const q = cutA + cutB + cutC - p - r;
  const removed = legs[p] + legs[q] + legs[r];
  if (network.cost(calls[p], calls[q + 1]) + reversedCost(tour, calls[r], p, q, calls[r + 1]) < removed) {
    tour.swap(p, q, r, true, false);
    return true;
  }
  if (reversedCost(tour, calls[p], q, r, calls[p + 1]) + network.cost(calls[q], calls[r + 1]) < removed) {
    tour.swap(p, q, r, false, true);
    return true;
  }
  const { opposite } = network;
  const first = network.cost(calls[p], opposite[calls[q]]) + tour.reversalCost(p + 1, q);
  if (first + reversedCost(tour, opposite[calls[p + 1]], q, r, calls[r + 1]) >= removed) return false;
  tour.reverse(p, q);
  tour.reverse(q, r);
  return true;
}

/** The legs from one call and to another of the stretch between cuts p and q, reversed, and what reversing it adds. */
function reversedCost(tour: Tour, from: number, p: number, q: number, to: number): number {
  const { network, calls } = tour;
  const { opposite } = network;
  return (
    network.cost(from, opposite[calls[q]]) + tour.reversalCost(p + 1, q) + network.cost(opposite[calls[p + 1]], to)
  );
}
