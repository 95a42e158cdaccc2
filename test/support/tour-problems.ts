import { seededRandom } from '../../bench/trips.js';

export function randomFrom(seed) {
  const random = seededRandom(seed);
  // A small seed's first numbers are small too.
  random();
  random();
  return random;
}

/** A problem from the calls of each stop, which may be any values, and the cost between two of those. */
export function problemOf(stops, costBetween) {
  const firstCall = new Int32Array(stops.length + 1);
  stops.forEach((calls, stop) => (firstCall[stop + 1] = firstCall[stop] + calls.length));
  const calls = stops.flat();
  return { firstCall, costs: Float64Array.from(calls.flatMap((from) => calls.map((to) => costBetween(from, to)))) };
}

/** Unrelated costs, of which a share are infinite. */
export function randomProblem(seed, stopCount, mostCalls, missing) {
  const random = randomFrom(seed);
  const stops = Array.from({ length: stopCount }, () => Array(1 + Math.floor(random() * mostCalls)).fill(0));
  return problemOf(stops, () => (random() < missing ? Infinity : Math.floor(random() * 1000)));
}

/** The directed streets of a grid whose rim is two-way, so that nearly all of it is connected. */
function gridStreets(random, side, oneWayShare) {
  const blocks = [];
  for (let line = 0; line < side; line++) {
    for (const [along, across] of [
      [1, side],
      [side, 1],
    ]) {
      const isOneWay = line > 0 && line < side - 1 && random() < oneWayShare;
      const direction = random() < 0.5 ? 0 : 1;
      const pace = line % 6 === 0 ? 8000 : 20_000;
      for (let step = 0; step < side - 1; step++) {
        const from = line * across + step * along;
        const cost = Math.round(pace * (0.5 + random()));
        const both = [
          { from, to: from + along, cost },
          { from: from + along, to: from, cost },
        ];
        blocks.push(isOneWay ? [both[direction]] : both);
      }
    }
  }
  return blocks;
}

/** The costs from the end of one street to the end of every other, with no U-turns. */
function costsFrom(start, leaving) {
  const costs = new Map([[start, 0]]);
  const changed = new Set([start]);
  for (const street of changed) {
    changed.delete(street);
    for (const next of leaving[street.to]) {
      const cost = costs.get(street) + next.cost;
      if (next.to === street.from || cost >= (costs.get(next) ?? Infinity)) continue;
      costs.set(next, cost);
      changed.add(next);
    }
  }
  return costs;
}

/** A round trip in a grid town. A stop has a call for each direction of its street, up to `mostCalls`. */
export function townProblem(seed, stopCount, mostCalls, { side = 20, oneWayShare = 0.4 } = {}) {
  const random = randomFrom(seed);
  const blocks = gridStreets(random, side, oneWayShare);
  const leaving = Array.from({ length: side * side }, () => []);
  for (const street of blocks.flat()) leaving[street.from].push(street);
  const stops = Array.from({ length: stopCount - 1 }, () => {
    const block = Math.floor(random() * (blocks.length - 3));
    const streets = blocks.slice(block, block + (mostCalls > 2 && random() < 0.2 ? 4 : 1)).flat();
    return (random() < 0.5 ? streets : streets.reverse()).slice(0, mostCalls);
  });
  const costs = new Map(stops.flat().map((street) => [street, costsFrom(street, leaving)]));
  return problemOf([...stops, stops[0]], (from, to) => {
    const cost = costs.get(from).get(to) ?? Infinity;
    // A stop is in the middle of its street.
    return cost + Math.floor(from.cost / 2) - Math.floor(to.cost / 2);
  });
}
