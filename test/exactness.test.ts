import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CostModel } from '../engine/cost/cost-model.js';
import { CAR } from '../engine/cost/vehicle.js';
import { MapFile } from '../engine/map/map-file.js';
import { RoadMap } from '../engine/map/road-map.js';
import { Snapper } from '../engine/queries/snap.js';
import { ALGORITHMS } from '../engine/search/search.js';
import { mayDrive } from './support/car-rules.js';
import { checkExtract } from './support/check-extract.js';
import { checkPath } from './support/check-path.js';
import { cheapestOnGraph, shortestOnExtract } from './support/dijkstra.js';
import { draw, importExtract, routeOrCode } from './support/draw.js';
import { between } from './support/geometry.js';
import { randomMap } from './support/random-map.js';
import { ReferenceNetwork } from './support/reference-network.js';
import { SAMPLE, scratchFolder } from './support/scratch.js';

const TRIPS_PER_MAP = 15;

function onRandomMaps(seed, check) {
  const property = fc.asyncProperty(fc.noShrink(fc.integer({ min: 1, max: 2 ** 30 })), async (mapSeed) => {
    const { extract, random, pick } = randomMap(mapSeed);
    const network = new ReferenceNetwork(extract);
    const stop = () => {
      const [segment, share] = [pick(network.segments.filter(mayDrive)), 0.05 + 0.9 * random()];
      return { segment, share, point: between(segment.from, segment.to, share) };
    };
    const { router, report } = await importExtract(extract);
    const file = new MapFile(report.path);
    const map = new RoadMap(file);
    for (let trip = 0; trip < TRIPS_PER_MAP; trip++) check({ router, map, network, stop, pick });
    router.close();
    file.close();
  });
  return fc.assert(property, { seed, numRuns: Number(process.env.RANDOM_MAPS ?? 40) });
}

describe('on random maps', () => {
  test("every algorithm's cost equals Dijkstra's on the turn graph, and its path is legal", () =>
    onRandomMaps(1, ({ router, map, network, stop, pick }) => {
      const optimize = pick(['time', 'time', 'distance']);
      const points = [stop().point, stop().point];
      const costs = new CostModel(map.graph, CAR, optimize);
      const [from, to] = points.map((point) => new Snapper(map, costs).forStop(point));
      const expected = cheapestOnGraph(map.graph, costs, from, to) ?? 'no_route';
      for (const algorithm of ALGORITHMS) {
        const route = routeOrCode(router, { points, optimize, algorithm });
        expect(route.cost ?? route, algorithm).toBe(expected);
        if (route.cost !== undefined) checkPath(route, network);
      }
    }));

  test("the shortest route through stops equals Dijkstra's on the extract itself", () =>
    onRandomMaps(2, ({ router, network, stop, pick }) => {
      const stops = Array.from({ length: pick([2, 2, 3, 4]) }, stop);
      const turnAtStops = pick([true, false]);
      const expected = shortestOnExtract(network, stops, turnAtStops);
      for (const algorithm of ALGORITHMS) {
        const route = routeOrCode(router, {
          points: stops.map(({ point }) => point),
          optimize: 'distance',
          turnAtStops,
          algorithm,
        });
        if (expected === undefined) {
          expect(route, algorithm).toBe('no_route');
          continue;
        }
        // Each road rounds up to a centimetre, and each stop to the map's grid.
        expect(Math.abs(route.cost - expected), algorithm).toBeLessThan(
          route.geometry.coordinates.length + 2 * stops.length,
        );
        expect(route.legs.reduce((sum, leg) => sum + leg.distance, 0)).toBeCloseTo(route.distance, 2);
      }
    }));

  test('a weighted heuristic keeps within its bound', () =>
    onRandomMaps(3, ({ router, stop, pick }) => {
      const points = [stop().point, stop().point];
      const heuristicWeight = pick([1.2, 2, 10]);
      const [best, found] = [{}, { heuristicWeight }].map((options) => routeOrCode(router, { points, ...options }));
      if (best === 'no_route') return expect(found).toBe('no_route');
      expect(found.cost).toBeGreaterThanOrEqual(best.cost);
      expect(found.cost).toBeLessThanOrEqual(heuristicWeight * best.cost);
      expect(found.notices).toMatchObject([{ code: 'approximate' }]);
    }));
});

test('on the sample, every algorithm agrees and every path is legal', async () => {
  expect(await checkExtract(SAMPLE, join(scratchFolder(), 'sample.db'), 300)).toBeGreaterThan(250);
});

test('the path check notices a broken rule, a gap and a wrong total', async () => {
  const { extract, pick } = randomMap(7);
  const network = new ReferenceNetwork(extract);
  const lawless = {
    nodes: extract.nodes.map((node) => ({ ...node, tags: {} })),
    ways: extract.ways.map((way) => ({ ...way, tags: { highway: 'residential' } })),
  };
  const { router } = await importExtract(lawless);
  const complaints = Array.from({ length: 300 }, () => {
    const route = router.route({
      points: [pick(network.segments).from, pick(network.segments).to].map(({ lat, lon }) => ({ lat, lon })),
    });
    try {
      return checkPath(route, network);
    } catch (error) {
      return error.message;
    }
  }).join('\n');
  expect(complaints).toMatch(/one-way/);
  expect(complaints).toMatch(/forbidden turn/);

  const route = router.route({
    points: [extract.nodes[0], extract.nodes.at(-1)].map(({ lat, lon }) => ({ lat, lon })),
  });
  const open = new ReferenceNetwork({ ...lawless, relations: [] });
  checkPath(route, open);
  expect(() => checkPath({ ...route, ways: route.ways.toSpliced(1, 1) }, open)).toThrow(/connected/);
  expect(() => checkPath({ ...route, distance: 1, legs: [{ distance: 1, duration: route.duration }] }, open)).toThrow(
    /not 1 km/,
  );
});

test('a ferry faster than every road does not mislead A*', async () => {
  const map = await draw(
    `a-----------------------b
     c-----------------------d`.replace(/\n */, '\n'),
    { 'ab ac db': {}, cd: { route: 'ferry', duration: '00:00:20' } },
  );
  expect(map.path('ab')).toBe('acdb');
});
