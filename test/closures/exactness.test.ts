import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { CAR } from '../../engine/cost/vehicle.js';
import { ALGORITHMS } from '../../engine/search/search.js';
import { routeOrCode } from '../support/draw.js';
import { expectFreshMetric } from '../support/fresh-metric.js';
import { iso, liveWorld } from '../support/live-world.js';
import { randomMap } from '../support/random-map.js';

const STEPS_PER_MAP = 40;

afterEach(() => vi.useRealTimers());

async function run(seed, seen) {
  const drawn = randomMap(seed);
  const { random, pick } = drawn;
  const world = await liveWorld(drawn, seen);

  function checkRoute() {
    const points = [world.somePoint(), world.somePoint()];
    const optimize = pick(['time', 'time', 'distance']);
    const departAt = Date.now() + pick([0, 0, 0, 1, -1]) * world.someTime();
    const expected = world.reference({ vehicle: CAR, optimize, departAt }).cheapest(points);
    const answers = ['auto', ...ALGORITHMS].map((algorithm) =>
      routeOrCode(world, { points, optimize, algorithm, departAt: iso(departAt), stats: true }),
    );
    const [first] = answers;
    expect(answers.map((answer) => answer.cost ?? answer)).toEqual(answers.map(() => expected ?? first.cost ?? first));
    // Without a route between the stops as given, there is none, or else a stop lay on a closure and says so.
    if (first !== 'no_route')
      expect(first.notices.some(({ closures }) => closures?.length > 0)).toBe(expected === undefined);
    seen.add(first.notices?.[0]?.code ?? first.stats?.algorithm ?? first);
  }

  for (let step = 0; step < STEPS_PER_MAP; step++) {
    await world.change();
    // Before the patch, part of the way through it, and after it.
    checkRoute();
    let steps = Math.floor(random() * 30);
    world.background.workWhile(() => steps-- > 0);
    if (random() < 0.3) await world.change();
    checkRoute();
    for (const optimize of ['time', 'distance']) if (expectFreshMetric(world, optimize)) seen.add('patched');
    checkRoute();
  }
  world.close();
}

test('after each change of closures, speeds or the clock, every algorithm equals Dijkstra and the patched metric a fresh one', async () => {
  const seen = new Set();
  const property = fc.asyncProperty(fc.noShrink(fc.integer({ min: 1, max: 2 ** 30 })), (seed) => run(seed, seen));
  await fc.assert(property, { seed: 4, numRuns: Number(process.env.RANDOM_MAPS ?? 20) });
  expect([...seen].sort()).toEqual([
    'astar',
    'astar-hierarchy',
    'behind a penalty',
    'hierarchy',
    'no_route',
    'patched',
    'point_moved',
    'walled in',
  ]);
});
