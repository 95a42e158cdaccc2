import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { seededRandom } from '../../bench/trips.js';
import { importMap, openMap } from '../../index.js';
import { drawWithDetour } from '../support/detour.js';
import { draw, routeOrCode, squareAround } from '../support/draw.js';
import { serve } from '../support/http.js';
import { SAMPLE, scratchFolder } from '../support/scratch.js';

/** A Saturday, when none of the sample's timed rules changes. */
const departAt = '2027-03-06T12:00';
const random = seededRandom(77);
const somePoints = (count) =>
  Array.from({ length: count }, () => ({ lat: 60.164 + 0.014 * random(), lon: 24.935 + 0.02 * random() }));
const pointsOf = (map, letters) => [...letters].map((letter) => map.places[letter]);

let sample;
beforeAll(async () => (sample = (await importMap(SAMPLE, { out: join(scratchFolder(), 'sample.db') })).path));

function openSample() {
  const router = openMap(sample, { closures: join(scratchFolder(), 'closures.sqlite') });
  onTestFinished(() => router.close());
  return router;
}

test.each([
  [{}, 30, 30],
  [{ vehicle: 'truck', units: 'mi' }, 12, 50],
  [
    { vehicle: 'van', optimize: 'distance', avoid: { areas: [squareAround({ lat: 60.17, lon: 24.947 }, 150)] } },
    50,
    12,
  ],
])('on the sample with %j, each cell is the route, moved stops and all', async (given, height, width) => {
  const router = openSample();
  for (const point of somePoints(4)) await router.closures.add({ geometry: squareAround(point, 90) });
  const options = { ...given, departAt };
  const [sources, targets] = [somePoints(height), somePoints(width)];
  const matrix = router.matrix({ sources, targets, ...options });
  const routes = sources.map((from) => targets.map((to) => routeOrCode(router, { points: [from, to], ...options })));
  expect(matrix.durations).toEqual(routes.map((row) => row.map(({ duration = null }) => duration)));
  expect(matrix.distances).toEqual(routes.map((row) => row.map(({ distance = null }) => distance)));
  const messages = matrix.notices.map(({ message }) => message).join('\n');
  expect(messages).toMatch(/not connected/);
  expect(messages).toMatch(/lies within closure/);
  expect(matrix.durations.flat()).toContain(null);
});

test('targets default to the sources, and ends on one road or at one junction are joined directly', async () => {
  const map = await draw('a-p-q-b---c', 'ab bc');
  const { distances, targets, sources } = map.router.matrix({ sources: pointsOf(map, 'pqbb') });
  expect(distances).toEqual([
    [0, 0.05, 0.1, 0.1],
    [0.05, 0, 0.05, 0.05],
    [0.1, 0.05, 0, 0],
    [0.1, 0.05, 0, 0],
  ]);
  expect(targets).toEqual(sources);
});

test('a closed bridge gives null, and routes and matrices take turns with one metric', async () => {
  const map = await drawWithDetour({});
  const cell = (options) =>
    map.router.matrix({ sources: [map.places.a], targets: [map.places.d], ...options }).distances[0][0];
  await map.closures.add({ way: map.wayId('befc') });
  const avoid = { areas: [squareAround(map.places.n, 20)] };
  expect([cell(), cell({ avoid }), map.meters('ad'), cell()]).toEqual([0.4, null, 400, 0.4]);
});

test('timed rules are held at departure, with a notice if one changes on the way', async () => {
  const map = await drawWithDetour({ 'hgv:conditional': 'no @ (08:00-09:00)' });
  const matrix = (time, vehicle = 'truck') =>
    map.router.matrix({ sources: pointsOf(map, 'ad'), vehicle, departAt: `2027-03-01T${time}` });
  expect(matrix('07:59:55')).toMatchObject({
    distances: [
      [0, 0.4],
      [0.4, 0],
    ],
    notices: [{ code: 'rules_change', at: '2027-03-01T08:00:00+01:00' }],
  });
  expect(matrix('08:30')).toMatchObject({
    distances: [
      [0, 0.8],
      [0.8, 0],
    ],
    notices: [],
  });
  expect(matrix('07:59:55', 'car').notices).toEqual([]);
});

describe('over HTTP', () => {
  test.each([
    [7, 5],
    [1, 3000],
    [600, 600],
  ])('%i by %i is what the library gives', async (height, width) => {
    const router = openSample();
    const request = {
      sources: somePoints(height),
      targets: somePoints(width),
      departAt,
      units: height > 1 ? 'km' : 'mi',
    };
    const { status, body } = await (await serve(router))('/matrix', request);
    expect(status).toBe(200);
    expect(JSON.stringify(body)).toBe(JSON.stringify(router.matrix(request)));
  });

  test('a worker knows of each closure and speed as soon as it is acknowledged, and of named vehicles', async () => {
    const map = await drawWithDetour({ maxheight: '3' });
    const router = openMap(map.report.path, { vehicles: { luton: { type: 'van', height: 3.2 } } });
    onTestFinished(() => router.close());
    const ask = await serve(router);
    const cell = async (vehicle) => {
      const { body } = await ask('/matrix', { sources: [map.places.a], targets: [map.places.d], vehicle });
      return [body.distances[0][0], body.durations[0][0]];
    };
    expect([(await cell())[0], (await cell('luton'))[0]]).toEqual([0.4, 0.8]);
    await ask('/closures/works', { way: map.wayId('bnc') }, 'PUT');
    expect((await cell())[0]).toBe(0.8);
    await ask('/closures/works', undefined, 'DELETE');
    await ask('/speeds', { speeds: [{ way: map.wayId('ab'), speedKmh: 10 }] }, 'PUT');
    expect(await cell()).toEqual([0.4, 79.2]);
    await ask('/speeds', undefined, 'DELETE');
    expect(await cell()).toEqual([0.4, 57.6]);
  });

  test('routes are answered while a large matrix is', async () => {
    const ask = await serve(openSample());
    let isDone = false;
    const matrix = ask('/matrix', { sources: somePoints(1500) }).finally(() => (isDone = true));
    const statuses = [];
    while (!isDone) statuses.push((await ask('/route?from=60.1699,24.9384&to=60.1756,24.9502')).status);
    expect([(await matrix).body.durations.length, new Set(statuses)]).toEqual([1500, new Set([200])]);
    expect(statuses.length).toBeGreaterThan(10);
  });

  test.each([
    [
      { sources: somePoints(2), targets: [...somePoints(2), { lat: 1, lon: 1 }] },
      { code: 'off_map', point: 2, target: 2 },
      /^Target 3/,
    ],
    [{ sources: [{ lat: 24.94, lon: 60.17 }] }, { code: 'off_map', source: 0 }, /swapped/],
    [{ sources: somePoints(5001) }, { code: 'too_large' }, /fewer sources/],
    [{ sources: [] }, { code: 'invalid_request' }, /^sources: Give at least one/],
    [{ source: somePoints(1) }, { code: 'invalid_request' }, /Did you mean "sources"/],
    ['{"sources": [', { code: 'invalid_request' }, /cannot be read as JSON/],
  ])('error %#', async (request, problem, detail) => {
    const { body } = await (await serve(openSample()))('/matrix', request);
    expect(body).toMatchObject({ ...problem, detail: expect.stringMatching(detail) });
  });
});
