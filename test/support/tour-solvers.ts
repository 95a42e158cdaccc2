// Slow, plain solvers that share nothing with engine/tour.
import { randomFrom } from './tour-problems.js';

const callsOf = ({ firstCall }, stop) =>
  Array.from({ length: firstCall[stop + 1] - firstCall[stop] }, (_, index) => firstCall[stop] + index);
const legCost = ({ firstCall, costs }, from, to) => costs[from * firstCall[firstCall.length - 1] + to];

/** The cost of an order of stops, with the best calls for it. */
export function orderCost(problem, order) {
  let reached = callsOf(problem, order[0]).map((call) => ({ call, cost: 0 }));
  for (const stop of order.slice(1)) {
    reached = callsOf(problem, stop).map((call) => ({
      call,
      cost: Math.min(...reached.map((before) => before.cost + legCost(problem, before.call, call))),
    }));
  }
  return Math.min(...reached.map(({ cost }) => cost));
}

export function bruteForceCost(problem) {
  const last = problem.firstCall.length - 2;
  const extend = (order, left) =>
    left.length === 0
      ? orderCost(problem, [...order, last])
      : Math.min(...left.map((stop, index) => extend([...order, stop], left.toSpliced(index, 1))));
  return extend(
    [0],
    Array.from({ length: last - 1 }, (_, index) => index + 1),
  );
}

/** The optimum, by remembering the cost of finishing from each call with each set of stops left. */
export function recursiveCost(problem) {
  const last = problem.firstCall.length - 2;
  const known = new Map();
  const finish = (from, left) => {
    if (left === 0) return Math.min(...callsOf(problem, last).map((to) => legCost(problem, from, to)));
    const key = from * 2 ** last + left;
    if (known.has(key)) return known.get(key);
    let least = Infinity;
    for (let stop = 1; stop < last; stop++) {
      if (!(left & (1 << stop))) continue;
      for (let to = problem.firstCall[stop]; to < problem.firstCall[stop + 1]; to++) {
        least = Math.min(least, legCost(problem, from, to) + finish(to, left - (1 << stop)));
      }
    }
    known.set(key, least);
    return least;
  };
  return Math.min(...callsOf(problem, 0).map((call) => finish(call, 2 ** last - 2)));
}

/** Simulated annealing for finite costs. It moves a stretch elsewhere, or one stop with a new call. */
export function annealedCost(problem, steps, seed = 1) {
  const { firstCall, costs } = problem;
  const random = randomFrom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const count = firstCall.length - 1;
  const width = firstCall[count];
  const stopOf = Array.from({ length: count }, (_, stop) => callsOf(problem, stop).fill(stop)).flat();
  const calls = Array.from(firstCall.subarray(0, count));
  const leg = (from, to) => costs[from * width + to];
  const typical = costs.toSorted()[Math.floor(costs.length * 0.05)];
  for (let step = 0; step < steps; step++) {
    const first = 1 + below(count - 2);
    const last = step % 2 ? first : first + below(count - 1 - first);
    const after = below(count - 1);
    const stop = stopOf[calls[first]];
    const head = first === last ? firstCall[stop] + below(firstCall[stop + 1] - firstCall[stop]) : calls[first];
    const tail = first === last ? head : calls[last];
    const stays = after >= first - 1 && after <= last;
    const before = calls[first - 1];
    const next = calls[last + 1];
    const added = stays
      ? leg(before, head) + leg(tail, next)
      : leg(before, next) + leg(calls[after], head) + leg(tail, calls[after + 1]) - leg(calls[after], calls[after + 1]);
    const rise = added - leg(before, calls[first]) - leg(calls[last], next);
    if (rise > 0 && (rise > 4 * typical || random() > Math.exp(-rise / (typical * 0.3 * (1 - step / steps))))) continue;
    calls[first] = head;
    if (stays) continue;
    const stretch = calls.splice(first, last - first + 1);
    calls.splice(after < first ? after + 1 : after + 1 - stretch.length, 0, ...stretch);
  }
  return orderCost(
    problem,
    calls.map((call) => stopOf[call]),
  );
}
