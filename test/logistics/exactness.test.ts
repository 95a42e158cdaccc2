import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { resolveVehicle } from '../../engine/queries/vehicle-request.js';
import { NONE } from '../../engine/map/ids.js';
import { ALGORITHMS } from '../../engine/search/search.js';
import { routeOrCode, squareAround } from '../support/draw.js';
import { expectFreshMetric } from '../support/fresh-metric.js';
import { iso, liveWorld } from '../support/live-world.js';
import { randomMap } from '../support/random-map.js';
import { addRandomRules, someVehicle } from '../support/random-rules.js';

const MAP_COUNT = Number(process.env.RANDOM_MAPS ?? 20);
const STEPS_PER_MAP = 25;
const CHANGES = ['add', 'add', 'edit', 'delete', 'clock', 'rewind', 'rewind', 'speeds'];

afterEach(() => vi.useRealTimers());

/** `check` gets a world, and a request with random options beside the reference for it. */
async function onRandomWorlds(seed, check) {
  const seen = new Set();
  const property = fc.asyncProperty(fc.noShrink(fc.integer({ min: 1, max: 2 ** 30 })), async (mapSeed) => {
    const drawn = randomMap(mapSeed);
    const { random, pick } = drawn;
    const readings = addRandomRules(drawn);
    const world = await liveWorld(drawn, seen);
    const fleet = [someVehicle(pick), someVehicle(pick), { type: 'car' }];
    const area = squareAround(world.somePoint(), 22);
    const shut = [...world.areas.stretchesOf([{ geometry: area }]).values()].flat();
    const barred = { from: -Infinity, until: Infinity, stretches: shut.map(({ edge, from, to }) => [edge, from, to]) };

    for (let step = 0; step < STEPS_PER_MAP; step++) {
      await world.change(CHANGES);
      let steps = Math.floor(random() * 60);
      world.background.workWhile(() => steps-- > 0);
      const given = random() < 0.7 ? pick(fleet) : someVehicle(pick);
      const avoid = pick([[], [], [], ['tolls'], ['tolls', 'unpaved']]);
      const areas = random() < 0.2 ? [area] : [];
      const optimize = pick(['time', 'time', 'distance']);
      const departAt =
        Date.now() + pick([0, 1, 1, -1]) * Math.round(pick([150_000, 150_000, world.someTime()]) * random());
      const vehicle = resolveVehicle(given, new Map());
      const kinds = Object.fromEntries(avoid.map((kind) => [kind, true]));
      const options = { vehicle: given, avoid: { ...kinds, areas }, optimize, departAt: iso(departAt) };
      const terms = { vehicle, avoid, optimize, departAt, barred: areas.map(() => barred) };
      const trip = { vehicle: { ...vehicle, ...vehicle.size }, avoid: kinds, time: departAt };
      check({ world, options, terms, trip, readings, seen, pick });
      if (random() < 0.3) expectFreshMetric(world, optimize, vehicle, avoid);
    }
    world.close();
  });
  await fc.assert(property, { seed, numRuns: MAP_COUNT });
  return [...seen].sort();
}

/** The reference takes stops in mid-road, and one beside a barred road may snap to a junction. */
function pointsInMidRoad(world, snap, count) {
  const points = [];
  while (points.length < count) points.push(...[world.somePoint()].filter((point) => snap(point).junction === NONE));
  return points;
}

test('for any vehicle, avoids, closures and time, every algorithm equals Dijkstra and no path breaks a limit', async () => {
  const seen = await onRandomWorlds(5, ({ world, options, terms, trip, readings, seen }) => {
    const { costs, snap, cheapest } = world.reference(terms);
    world.map.graph.roads.roadWay.forEach((way, road) => {
      const bars = readings.get(way);
      const areOpen = bars && [true, false].map((forward) => !bars({ ...trip, forward }));
      if (bars) expect([2 * road, 2 * road + 1].map((edge) => costs.isOpen(edge, trip.time))).toEqual(areOpen);
    });

    for (let round = 0; round < 4; round++) {
      const points = pointsInMidRoad(world, snap, 2);
      const expected = cheapest(points);
      const answers = ['auto', ...ALGORITHMS].map((algorithm) =>
        routeOrCode(world, { points, ...options, algorithm, stats: true, explain: algorithm === 'auto' }),
      );
      const [first] = answers;
      expect(answers.map((answer) => answer.cost ?? answer)).toEqual(
        answers.map(() => expected ?? first.cost ?? first),
      );
      seen.add(first.stats?.algorithm ?? first);
      if (first === 'no_route') continue;
      const causes = first.notices.flatMap(({ code, causes = [] }) => causes.map(({ kind }) => `${code} ${kind}`));
      if (expected === undefined) expect(causes.join()).toMatch(/point_moved/);
      for (const cause of causes) seen.add(cause);
      // Each way must be open in some direction at some second of the trip.
      const times = Array.from({ length: Math.ceil(first.duration) + 2 }, (_, second) => trip.time + 1000 * second);
      for (const way of answers.flatMap(({ ways }) => ways)) {
        expect(times.some((time) => !readings.get(way)?.({ ...trip, time, forward: true }))).toBe(true);
      }
    }
  });
  const named = ['access', 'avoid', 'closure', 'limit', 'timed'].map((kind) => `diverted ${kind}`);
  const searches = ['astar-hierarchy', 'hierarchy', 'behind a penalty', 'walled in', 'no_route'];
  expect(seen).toEqual(expect.arrayContaining([...named, ...searches, 'point_moved timed']));
});

test("a matrix's cells equal routes, and Dijkstra with the clock held at departure", async () => {
  let tieCount = 0;
  const seen = await onRandomWorlds(6, ({ world, options, terms, seen, pick }) => {
    const { snap, cheapest } = world.reference({ ...terms, isHeld: true });
    const extras = () => pick([{}, {}, {}, { heading: pick([0, 90, 180, 270]) }]);
    const somePoints = () => Array.from({ length: pick([1, 3, 4]) }, () => ({ ...world.somePoint(), ...extras() }));
    const [sources, targets] = [somePoints(), somePoints()];
    targets.push(sources[0]);
    const { durations, distances, notices } = world.matrix({ sources, targets, ...options });
    const isSteady = notices.every(({ code }) => code !== 'rules_change');

    sources.forEach((source, row) =>
      targets.forEach((target, column) => {
        const cell = { duration: durations[row][column], distance: distances[row][column] };
        const route = routeOrCode(world, { points: [source, target], ...options });
        const { duration = null, distance = null } = route;
        const mayTie = options.optimize === 'distance' && cell.distance === distance && cell.duration !== duration;
        if (isSteady && mayTie) tieCount++;
        else if (isSteady) expect(cell).toEqual({ duration, distance });
        seen.add(`${cell.duration === null ? 'null' : 'cell'} ${isSteady ? 'as route' : 'held'}`);

        if ([source, target].some((point) => point.heading !== undefined || snap(point).junction !== NONE)) return;
        const cost = source === target ? 0 : cheapest([source, target]);
        const isMoved = notices.some((notice) => notice.source === row || notice.target === column);
        if (cost === undefined) return expect(cell.duration === null || isMoved).toBe(true);
        expect(cell.duration).not.toBeNull();
        const unpenalized = cost % 50_000_000;
        if (options.optimize === 'distance') expect(Math.abs(cell.distance - unpenalized / 1e5)).toBeLessThan(0.001);
        else if (terms.vehicle.type !== 'truck') expect(cell.duration).toBe(Math.round(unpenalized / 100) / 10);
      }),
    );
  });
  expect(seen).toEqual(expect.arrayContaining(['cell as route', 'cell held', 'null as route']));
  // Two paths of the same length to the centimetre may take different times, but that is rare.
  expect(tieCount).toBeLessThanOrEqual(MAP_COUNT / 50);
});
