// Held-Karp: the cheapest way to each call through each set of the stops between the ends.
import { stopsOfCalls, type TourProblem } from './problem.js';

const ALWAYS_EXACT_STOPS = 12;
/** Allows 16 stops of one call between the ends, or 14 of two. */
const MOST_STEPS = 20_000_000;

export function isSmall({ firstCall }: TourProblem, effort = 1): boolean {
  const innerStops = firstCall.length - 3;
  const innerCalls = firstCall[innerStops + 1] - firstCall[1];
  return (
    (effort >= 1 && innerStops <= ALWAYS_EXACT_STOPS) ||
    2 ** innerStops * innerCalls ** 2 <= MOST_STEPS * Math.min(effort, 1) ** 2
  );
}

export function exactOrder({ firstCall, costs }: TourProblem): number[] | undefined {
  const stopOf = stopsOfCalls(firstCall);
  const callCount = stopOf.length;
  const lastStop = firstCall.length - 2;
  const everyStop = (1 << (lastStop - 1)) - 1;
  const bitOf = (call: number): number => 1 << (stopOf[call] - 1);
  // The empty set ends at a call of the first stop, and any other set at a call of one of its members.
  const cheapest = new Float64Array((everyStop + 1) * callCount).fill(Infinity).fill(0, 0, firstCall[1]);
  const costVia = (set: number, from: number, to: number): number =>
    cheapest[set * callCount + from] + costs[from * callCount + to];

  const ends = new Int32Array(callCount);
  for (let set = 0; set < everyStop; set++) {
    let endCount = 0;
    for (let call = 0; call < callCount; call++) {
      if (cheapest[set * callCount + call] < Infinity) ends[endCount++] = call;
    }
    for (let to = firstCall[1]; to < firstCall[lastStop]; to++) {
      if (set & bitOf(to)) continue;
      let least = Infinity;
      for (let end = 0; end < endCount; end++) least = Math.min(least, costVia(set, ends[end], to));
      cheapest[(set | bitOf(to)) * callCount + to] = least;
    }
  }

  const bestBefore = (set: number, to: number): number => {
    let best = 0;
    for (let from = 1; from < callCount; from++) if (costVia(set, from, to) < costVia(set, best, to)) best = from;
    return best;
  };
  const totalTo = (call: number): number => costVia(everyStop, bestBefore(everyStop, call), call);

  let call = firstCall[lastStop];
  for (let other = call + 1; other < callCount; other++) if (totalTo(other) < totalTo(call)) call = other;
  if (totalTo(call) === Infinity) return undefined;

  const order = [lastStop];
  for (let set = everyStop; set !== 0; set ^= bitOf(call)) {
    call = bestBefore(set, call);
    order.push(stopOf[call]);
  }
  return [0, ...order.reverse()];
}
