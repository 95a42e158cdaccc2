// A random map on which closures, speeds and the clock change, beside a plain record of them for the reference Dijkstra.
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { finish } from '../../engine/background.js';
import { ClosureState } from '../../engine/closures/closure-state.js';
import { createClosures } from '../../engine/closures/closures.js';
import { ClosureStore } from '../../engine/closures/store.js';
import { CostModel, INFINITE } from '../../engine/cost/cost-model.js';
import { MapFile } from '../../engine/map/map-file.js';
import { openEngine } from '../../engine/open-engine.js';
import { AS_OBJECT } from '../../engine/queries/answers.js';
import { Snapper } from '../../engine/queries/snap.js';
import { findPerimeter } from '../../engine/search/perimeter.js';
import { LiveSpeeds } from '../../engine/speeds/speeds.js';
import { mayDrive } from './car-rules.js';
import { cheapestWithClosures } from './closure-dijkstra.js';
import { importExtract } from './draw.js';
import { between } from './geometry.js';
import { START, UTC_OFFSET_MINUTES } from './random-rules.js';
import { ReferenceNetwork } from './reference-network.js';
import { scratchFolder } from './scratch.js';

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];
export const iso = (time) => new Date(time).toISOString();

/** These maps are too small for a search to give up and look for a perimeter, so the look is checked beside Dijkstra. */
function checkPerimeters(searches, seen) {
  const choose = searches.search.bind(searches);
  searches.search = (algorithm, weight) => (problem) => {
    const search = choose(algorithm, weight);
    const outcome = search(problem);
    const perimeter = algorithm === 'dijkstra' && findPerimeter(problem, searches.backward, search, 1000);
    if (perimeter) {
      const bound = perimeter.complete(() => INFINITE);
      expect(searches.aStar.search(problem, bound, 'astar').path?.cost).toBe(outcome.path?.cost);
      seen.add(outcome.path ? 'behind a penalty' : 'walled in');
    }
    return outcome;
  };
}

/** It is made of the router's parts, so that a test can stop the background work anywhere and look at the metric. */
export async function liveWorld({ extract, random, pick }, seen) {
  const streets = new ReferenceNetwork(extract).segments.filter(mayDrive);
  const { router, report } = await importExtract(extract);
  router.close();
  vi.useFakeTimers({ toFake: ['Date', 'setImmediate'], now: START });
  const file = new MapFile(report.path);
  const engine = openEngine(file, new Map());
  const { map, layer, background, searches } = engine;
  const state = new ClosureState(new ClosureStore(join(scratchFolder(), 'closures.sqlite')));
  finish(state.attach(layer));
  // Time owed depends on the machine, and the test must not.
  background.owe = () => {};
  checkPerimeters(searches, seen);
  const [closures, speeds] = [createClosures(() => [layer], state, background), new LiveSpeeds(() => [engine], false)];
  const { roadWay } = map.graph.roads;
  const anyRoad = new Snapper(map, searches.usual.family('time', 'car'));
  const edgesOfWay = (way) =>
    [...roadWay.keys()].filter((road) => roadWay[road] === way).flatMap((road) => [2 * road, 2 * road + 1]);
  const someTime = () => Math.round(pick([40 * SECOND, 3 * MINUTE, 3 * HOUR, 9 * HOUR]) * random());
  const known = new Map();
  let traffic;

  /** A closure as a request, and as the reference understands it. */
  function someClosure() {
    const segment = pick(streets);
    const isOneWay = random() < 0.3;
    const [request, reference] = [{}, { from: -Infinity, until: Infinity }];
    if (random() < 0.6) {
      const terms = [{}, {}, { speedKmh: pick([2, 10, 20]) }, { localAccess: true }, { maxHeight: 3.2 }];
      Object.assign(request, { way: segment.way.id }, pick([...terms, { maxWeight: 10, speedKmh: 5 }]));
      if (isOneWay) request.direction = segment.forward ? 'forward' : 'backward';
      const edges = edgesOfWay(segment.way.id).filter((edge) => !isOneWay || (edge % 2 === 0) === segment.forward);
      reference.stretches = edges.map((edge) => [edge, 0, 1]);
    } else {
      const ends = [0.3, 0.7].map((share) => between(segment.from, segment.to, share));
      request.geometry = { type: 'LineString', coordinates: ends.map(({ lat, lon }) => [lon, lat]) };
      if (isOneWay) request.direction = 'forward';
      const [low, high] = ends.map((end) => anyRoad.forStop(end)).sort((a, b) => a.share - b.share);
      const both = [
        [2 * low.road, low.share, high.share],
        [2 * low.road + 1, 1 - high.share, 1 - low.share],
      ];
      reference.stretches = isOneWay ? [both[segment.forward ? 0 : 1]] : both;
    }
    if (random() < 0.2) request.vehicles = pick([['truck'], ['car', 'van']]);
    if (random() < 0.3) request.from = iso((reference.from = Date.now() + pick([1, -1]) * someTime()));
    if (random() < 0.5) request.until = iso((reference.until = Math.max(Date.now(), reference.from) + 1 + someTime()));
    if (random() < 0.15) {
      const start = (Math.floor(Date.now() / MINUTE) + pick([-1, 1, 2])) % 1440;
      reference.dailyMinutes = [start, pick([1, 2, 600])];
      const clock = (minute) => iso((minute + UTC_OFFSET_MINUTES) * MINUTE).slice(11, 16);
      request.schedule = [{ from: clock(start), until: clock(start + reference.dailyMinutes[1]) }];
    }
    return { request, reference };
  }

  function closuresFor({ type, size }) {
    return [...known.values()].flatMap(({ request, reference }) => {
      const { vehicles = [type], maxHeight = Infinity, maxWeight = Infinity, speedKmh, localAccess } = request;
      const isOnlyALimit = maxHeight < Infinity;
      const restriction = speedKmh || localAccess ? [{ ...reference, speedKmh, isLocal: localAccess }] : [];
      if (!vehicles.includes(type)) return [];
      if (size.height > maxHeight || size.weight > maxWeight) return [reference, ...restriction];
      return isOnlyALimit || restriction.length > 0 ? restriction : [reference];
    });
  }

  async function setSpeeds() {
    const list = Array.from({ length: 8 }, () => ({ way: pick(streets).way.id, speedKmh: pick([3, 15, 60, 250]) }));
    const ttlSeconds = pick([100, 20_000]);
    traffic = { expiresAt: Date.now() + ttlSeconds * SECOND, rates: new Float32Array(2 * roadWay.length) };
    for (const { way, speedKmh } of list) for (const edge of edgesOfWay(way)) traffic.rates[edge] = 3600 / speedKmh;
    let isDone = false;
    const setting = speeds.set({ speeds: list, ttlSeconds }).finally(() => (isDone = true));
    while (!isDone) await background.workWhile(() => true);
    await setting;
  }

  return {
    ...engine,
    ...Object.fromEntries(
      Object.entries(AS_OBJECT).map(([name, answer]) => [name, (request) => answer(engine, request)]),
    ),
    someTime,
    somePoint() {
      const { from, to } = pick(streets);
      return between(from, to, pick([0.1, 0.5, 0.9]) + random() / 20);
    },
    async change(kinds = ['add', 'add', 'add', 'edit', 'delete', 'clock', 'clock', 'speeds']) {
      const kind = pick(kinds);
      const id = kind === 'add' ? `c${random()}` : pick([...known.keys()]);
      if (kind === 'clock') vi.setSystemTime(Date.now() + pick([1, 1, 1, -1]) * someTime());
      else if (kind === 'rewind') vi.setSystemTime(START);
      else if (kind === 'speeds') await setSpeeds();
      else if (id && kind === 'delete') await (known.delete(id), closures.remove(id));
      else if (id) {
        const closure = someClosure();
        await closures.put(id, closure.request);
        known.set(id, closure);
      }
    },
    /** Gives the reference's costs, and a function for the least cost between two points. `barred` are more closures. */
    reference({ vehicle, optimize, avoid = [], departAt, barred = [], isHeld }) {
      if (traffic?.expiresAt <= Date.now()) traffic = undefined;
      const liveMsPerMeter = departAt < traffic?.expiresAt ? traffic.rates : undefined;
      const costs = new CostModel(map.graph, vehicle, optimize, { avoid, liveMsPerMeter });
      const snap = (point) => new Snapper(map, costs).forStop(point);
      const all = [...closuresFor(vehicle), ...barred];
      const cheapest = (points) => cheapestWithClosures(map.graph, costs, all, departAt, ...points.map(snap), isHeld);
      return { costs, snap, cheapest };
    },
    close() {
      background.stop();
      state.close();
      file.close();
      vi.useRealTimers();
    },
  };
}
