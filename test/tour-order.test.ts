import { describe, expect, it } from 'vitest';
import { bestOrder } from '../engine/tour/order.js';
import { problemOf, randomFrom, randomProblem, townProblem } from './support/tour-problems.js';
import { annealedCost, bruteForceCost, orderCost, recursiveCost } from './support/tour-solvers.js';

const range = (length) => Array.from({ length }, (_, index) => index);

/** The cost of the solver's order, which must hold every stop once, between the fixed ends. */
function solvedCost(problem, effort = 1) {
  const order = bestOrder(problem, effort);
  if (!order) return Infinity;
  const stops = range(problem.firstCall.length - 1);
  expect([order[0], order.at(-1)]).toEqual([0, stops.at(-1)]);
  expect(order.toSorted((a, b) => a - b)).toEqual(stops);
  const cost = orderCost(problem, order);
  expect(cost).toBeLessThan(Infinity);
  return cost;
}

/** The numbers below `count`, shuffled but for the first and the last. */
function shuffledRanks(count, random) {
  const keys = range(count).map(random);
  const inner = range(count).slice(1, -1);
  return [0, ...inner.sort((a, b) => keys[a] - keys[b]), count - 1];
}

describe('few stops', () => {
  it('equals brute force, with several calls and missing routes', () => {
    let impossible = 0;
    for (let seed = 1; seed <= 240; seed++) {
      const problem = randomProblem(seed, 2 + (seed % 6), 1 + (seed % 5), [0, 0.3, 0.5, 0.7][(seed >> 3) % 4]);
      const optimum = bruteForceCost(problem);
      expect(solvedCost(problem), `seed ${seed}`).toBe(optimum);
      if (optimum === Infinity) impossible++;
    }
    expect(impossible).toBeGreaterThan(10);
  });

  it.each([1, 2, 4])('equals another exact solver at 12 stops between the ends, of up to %i calls', (mostCalls) => {
    for (const problem of [randomProblem(mostCalls, 14, mostCalls, 0.3), townProblem(mostCalls, 14, mostCalls)]) {
      expect(solvedCost(problem)).toBe(recursiveCost(problem));
    }
  });
});

describe('many stops', () => {
  it.each([1, 2, 8])('is within 2 per cent of long searches at 100 stops of up to %i calls', (mostCalls) => {
    const problem = townProblem(mostCalls, 101, mostCalls);
    const best = Math.min(annealedCost(problem, 5_000_000), solvedCost(problem, 6));
    expect(best).toBeLessThan(Infinity);
    expect(solvedCost(problem)).toBeLessThanOrEqual(best * 1.02);
  });

  it('gives the same order every time, and leaves the costs alone', () => {
    const problem = randomProblem(1, 60, 2, 0.1);
    const costs = problem.costs.slice();
    expect(bestOrder(problem)).toEqual(bestOrder(problem));
    expect(problem.costs).toEqual(costs);
  });

  it.each([
    ['any later stop', 501, (from, to) => to > from],
    ['only the next stop', 60, (from, to) => to === from + 1],
  ])('follows a one-way chain that leads to %s', (_, count, leadsTo) => {
    const random = randomFrom(count);
    const ranks = shuffledRanks(count, random);
    const problem = problemOf(
      ranks.map((rank) => [rank]),
      (from, to) => (leadsTo(from, to) ? Math.floor(random() * 1e9) : Infinity),
    );
    expect(bestOrder(problem, 0.1).map((stop) => ranks[stop])).toEqual(range(count));
  });

  it('passes through one-way districts in turn, when the cheaper call of each stop skips ahead', () => {
    const random = randomFrom(2);
    const stops = shuffledRanks(80, random).map((rank) => [
      { district: (rank >> 3) + 1, toll: 0 },
      { district: rank >> 3, toll: 50_000_000 },
    ]);
    const problem = problemOf(stops, (from, to) =>
      to.district >= from.district ? to.toll + Math.floor(random() * 500_000) : Infinity,
    );
    expect(solvedCost(problem)).toBeLessThan(Infinity);
  });

  it('is not misled by calls that cannot be reached or left', () => {
    for (let seed = 1; seed <= 30; seed++) {
      const random = randomFrom(seed);
      const stops = shuffledRanks(40, random).map((rank) => {
        const district = rank >> 2;
        return [[-1, 99, district][Math.floor(random() * 3)], district];
      });
      const problem = problemOf(stops, (from, to) => (to >= from ? Math.floor(random() * 500_000) : Infinity));
      expect(solvedCost(problem, 0.05), `seed ${seed}`).toBeLessThan(Infinity);
    }
  });

  it('leaves a stop that leads only to the end until last, and gives up on two', () => {
    const withDeadEnds = (deadEnds) =>
      problemOf(
        range(40).map((stop) => [stop]),
        (from, to) => (deadEnds.includes(from) && to !== 39 ? Infinity : Math.abs(from - to)),
      );
    expect(bestOrder(withDeadEnds([1])).at(-2)).toBe(1);
    expect(bestOrder(withDeadEnds([1, 20]))).toBeUndefined();
  });

  it('copes with duplicate stops', () => {
    const places = randomProblem(3, 10, 1, 0);
    // Costs from 1,000 to 2,000 make a second visit to a place a loss.
    const between = (from, to) => (from === to ? 0 : 1000 + places.costs[from * 10 + to]);
    const once = problemOf(
      range(10).map((place) => [place]),
      between,
    );
    const often = problemOf(
      range(100).map((stop) => [stop % 10]),
      between,
    );
    expect(solvedCost(often)).toBe(recursiveCost(once));
    expect(
      solvedCost(
        problemOf(
          range(30).map(() => [0, 0]),
          () => 0,
        ),
      ),
    ).toBe(0);
  });
});
