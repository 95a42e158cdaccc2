import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Background } from '../../engine/background.js';
import { ClosureState } from '../../engine/closures/closure-state.js';
import { createClosures } from '../../engine/closures/closures.js';
import { ClosureStore } from '../../engine/closures/store.js';
import { CostModel } from '../../engine/cost/cost-model.js';
import { CAR } from '../../engine/cost/vehicle.js';
import { customize } from '../../engine/hierarchy/customize.js';
import { MapFile } from '../../engine/map/map-file.js';
import { RoadMap } from '../../engine/map/road-map.js';
import { routeRequest } from '../../engine/queries/requests.js';
import { findRoute } from '../../engine/queries/route.js';
import { Snapper } from '../../engine/queries/snap.js';
import { ALGORITHMS } from '../../engine/search/search.js';
import { isWalledIn } from '../../engine/search/walled-in.js';
import { Searches } from '../../engine/searches.js';
import { createSpeeds } from '../../engine/speeds/speeds.js';
import { mayDrive } from '../support/car-rules.js';
import { cheapestWithClosures } from '../support/closure-dijkstra.js';
import { importExtract, routeOrCode } from '../support/draw.js';
import { between } from '../support/geometry.js';
import { randomMap } from '../support/random-map.js';
import { ReferenceNetwork } from '../support/reference-network.js';
import { scratchFolder } from '../support/scratch.js';

const STEPS_PER_MAP = 40;
const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];

afterEach(() => vi.useRealTimers());

/** The router's parts, so that the test can stop the background work anywhere and look at the metric. */
function assemble(path, seen) {
  const file = new MapFile(path);
  const map = new RoadMap(file);
  const state = new ClosureState(map, new ClosureStore(join(scratchFolder(), 'closures.sqlite')));
  const background = new Background();
  const searches = new Searches(map, state.effects, background);
  // Time owed depends on the machine, and the test must not.
  background.owe = () => {};
  // These maps are too small for a search to give up and look for walls, so the look is checked beside Dijkstra.
  const choose = searches.search.bind(searches);
  searches.search = (algorithm, weight) => (problem) => {
    const search = choose(algorithm, weight);
    const outcome = search(problem);
    if (algorithm === 'dijkstra' && isWalledIn(problem, search))
      seen.add(outcome.path ? 'wrongly walled in' : 'walled in');
    return outcome;
  };
  return {
    map,
    searches,
    background,
    closures: createClosures(map, state, background),
    speeds: createSpeeds(map, searches, background),
    route: (request) => findRoute(map, searches, routeRequest.parse(request)),
    close: () => [background.stop(), state.close(), file.close()],
  };
}

async function run(seed, seen) {
  const { extract, random, pick } = randomMap(seed);
  const streets = new ReferenceNetwork(extract).segments.filter(mayDrive);
  const { router, report } = await importExtract(extract);
  router.close();
  vi.useFakeTimers({ toFake: ['Date', 'setImmediate'], now: Date.UTC(2027, 2, 1, 12) });
  const engine = assemble(report.path, seen);
  const { map, searches, background, closures } = engine;
  const { roadWay } = map.graph.roads;
  const snap = (point) => new Snapper(map, searches.model('time')).snap(point, 0, 'km')[0];
  const edgesOfWay = (way) =>
    [...roadWay.keys()].filter((road) => roadWay[road] === way).flatMap((road) => [2 * road, 2 * road + 1]);
  const someTime = () => Math.round(pick([40 * SECOND, 3 * MINUTE, 3 * HOUR, 9 * HOUR]) * random());
  const iso = (time) => new Date(time).toISOString();
  const known = new Map();
  let traffic;

  /** A closure as a request, and as the reference understands it. */
  function someClosure() {
    const segment = pick(streets);
    const isOneWay = random() < 0.3;
    const [request, reference] = [{}, { from: -Infinity, until: Infinity }];
    if (random() < 0.6) {
      Object.assign(
        request,
        { way: segment.way.id },
        pick([{}, {}, { speedKmh: pick([2, 10, 20]) }, { localAccess: true }]),
      );
      if (isOneWay) request.direction = segment.forward ? 'forward' : 'backward';
      const edges = edgesOfWay(segment.way.id).filter((edge) => !isOneWay || (edge % 2 === 0) === segment.forward);
      reference.stretches = edges.map((edge) => [edge, 0, 1]);
    } else {
      const ends = [0.3, 0.7].map((share) => between(segment.from, segment.to, share));
      request.geometry = { type: 'LineString', coordinates: ends.map(({ lat, lon }) => [lon, lat]) };
      if (isOneWay) request.direction = 'forward';
      const [low, high] = ends.map(snap).sort((a, b) => a.share - b.share);
      const both = [
        [2 * low.road, low.share, high.share],
        [2 * low.road + 1, 1 - high.share, 1 - low.share],
      ];
      reference.stretches = isOneWay ? [both[segment.forward ? 0 : 1]] : both;
    }
    if (random() < 0.3) request.from = iso((reference.from = Date.now() + pick([1, -1]) * someTime()));
    if (random() < 0.5) request.until = iso((reference.until = Math.max(Date.now(), reference.from) + 1 + someTime()));
    if (random() < 0.15) {
      const start = (Math.floor(Date.now() / MINUTE) + pick([-1, 1, 2])) % 1440;
      reference.dailyMinutes = [start, pick([1, 2, 600])];
      // The random maps lie in the Congo's east, two hours ahead of UTC all year.
      const clock = (minute) => iso(minute * MINUTE + 2 * HOUR).slice(11, 16);
      request.schedule = [{ from: clock(start), until: clock(start + reference.dailyMinutes[1]) }];
    }
    return { request, reference: { ...reference, speedKmh: request.speedKmh, isLocal: request.localAccess } };
  }

  async function change() {
    const kind = pick(['add', 'add', 'add', 'edit', 'delete', 'clock', 'clock', 'speeds']);
    const id = kind === 'add' ? `c${random()}` : pick([...known.keys()]);
    if (kind === 'clock') vi.setSystemTime(Date.now() + pick([1, 1, 1, -1]) * someTime());
    else if (kind === 'speeds') await setSpeeds();
    else if (id && kind === 'delete') await (known.delete(id), closures.remove(id));
    else if (id) {
      const { request, reference } = someClosure();
      await closures.put(id, request);
      known.set(id, reference);
    }
  }

  async function setSpeeds() {
    const speeds = Array.from({ length: 8 }, () => ({ way: pick(streets).way.id, speedKmh: pick([3, 15, 60, 250]) }));
    const ttlSeconds = pick([100, 20_000]);
    traffic = { expiresAt: Date.now() + ttlSeconds * SECOND, rates: new Float32Array(2 * roadWay.length) };
    for (const { way, speedKmh } of speeds) for (const edge of edgesOfWay(way)) traffic.rates[edge] = 3600 / speedKmh;
    let isDone = false;
    const setting = engine.speeds.set({ speeds, ttlSeconds }).finally(() => (isDone = true));
    while (!isDone) await background.workWhile(() => true);
    await setting;
  }

  function checkRoute() {
    const points = [0, 1]
      .map(() => pick(streets))
      .map(({ from, to }) => between(from, to, pick([0.1, 0.5, 0.9]) + random() / 20));
    const optimize = pick(['time', 'time', 'distance']);
    const departAt = Date.now() + pick([0, 0, 0, 1, -1]) * someTime();
    if (traffic?.expiresAt <= Date.now()) traffic = undefined;
    const costs = new CostModel(map.graph, CAR, optimize, departAt < traffic?.expiresAt ? traffic.rates : undefined);
    const expected = cheapestWithClosures(map.graph, costs, [...known.values()], departAt, ...points.map(snap));
    const answers = ['auto', ...ALGORITHMS].map((algorithm) =>
      routeOrCode(engine, { points, optimize, algorithm, departAt: iso(departAt), stats: true }),
    );
    const [first] = answers;
    expect(answers.map((answer) => answer.cost ?? answer)).toEqual(answers.map(() => expected ?? first.cost ?? first));
    // Without a route between the stops as given, there is none, or else a stop lay on a closure and says so.
    if (first !== 'no_route')
      expect(first.notices.some(({ closures }) => closures?.length > 0)).toBe(expected === undefined);
    seen.add(first.notices?.[0]?.code ?? first.stats?.algorithm ?? first);
  }

  function checkMetrics() {
    for (const optimize of ['time', 'distance']) {
      const live = searches.metricFor(searches.costs(optimize, Date.now()).base);
      background.workWhile(() => true);
      const fresh = (costs) => {
        const work = customize(map.hierarchy, map.graph.turns, costs);
        for (let step = work.next(); ; step = work.next()) if (step.done) return step.value.weight;
      };
      expect(live.metric.weight.join()).toBe(fresh(live.costs).join());
      expect(live.floor.join()).toBe(fresh(live.costs.base).join());
      if (live.metric.weight.join() !== live.floor.join()) seen.add('patched');
    }
  }

  for (let step = 0; step < STEPS_PER_MAP; step++) {
    await change();
    // Before the patch, part of the way through it, and after it.
    checkRoute();
    let steps = Math.floor(random() * 30);
    background.workWhile(() => steps-- > 0);
    if (random() < 0.3) await change();
    checkRoute();
    checkMetrics();
    checkRoute();
  }
  engine.close();
  vi.useRealTimers();
}

test('after each change of closures, speeds or the clock, every algorithm equals Dijkstra and the patched metric a fresh one', async () => {
  const seen = new Set();
  const property = fc.asyncProperty(fc.noShrink(fc.integer({ min: 1, max: 2 ** 30 })), (seed) => run(seed, seen));
  await fc.assert(property, { seed: 4, numRuns: Number(process.env.RANDOM_MAPS ?? 20) });
  expect([...seen].sort()).toEqual([
    'astar',
    'astar-hierarchy',
    'hierarchy',
    'no_route',
    'patched',
    'point_moved',
    'walled in',
  ]);
});
