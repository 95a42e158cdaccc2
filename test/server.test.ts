import { join } from 'node:path';
import express from 'express';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { importMap, openMap } from '../index.js';
import { draw } from './support/draw.js';
import { clientFor, serve } from './support/http.js';
import { SAMPLE, scratchFolder } from './support/scratch.js';

const points = [
  { lat: 60.1699, lon: 24.9384 },
  { lat: 60.1756, lon: 24.9502 },
];
// On weekdays, a timed rule diverts this trip.
const departAt = '2027-03-06T12:00';
const TRIP = `/route?departAt=${departAt}&from=60.1699,24.9384&to=60.1756,24.9502`;

let router, ask;
beforeAll(async () => {
  router = openMap((await importMap(SAMPLE, { out: join(scratchFolder(), 'sample.db') })).path);
  router.prepare();
  ask = await serve(router);
});

test('GET, POST and the library give the same route', async () => {
  const { status, headers, body } = await ask(TRIP);
  expect([status, headers.get('content-type')]).toEqual([200, 'application/json; charset=utf-8']);
  expect(body).toEqual(router.route({ points, departAt }));
  expect(body).toEqual((await ask('/route', { points, departAt })).body);
  expect(body).toMatchObject({
    units: 'km',
    text: { distance: '1.9 km' },
    attribution: expect.stringContaining('OpenStreetMap'),
  });
  expect(body.points.map(({ name }) => name)).toEqual(['Kaivokatu', 'Unioninkatu']);
});

test('every option can be given in the query string', async () => {
  const options = {
    units: 'mi',
    optimize: 'distance',
    algorithm: 'astar',
    heuristicWeight: 1.5,
    turnAtStops: false,
    geometry: false,
    stats: true,
  };
  const via = [
    { lat: 60.167, lon: 24.95 },
    { lat: 60.172, lon: 24.948 },
  ];
  const { body } = await ask(`${TRIP}&via=60.167,+24.95&via=60.172%2C24.948&${new URLSearchParams(options)}`);
  expect(body).toEqual(router.route({ points: [points[0], ...via, points[1]], departAt, ...options }));
  expect([body.legs.length, body.geometry]).toEqual([3, undefined]);
});

test('miles are the same distance, to the metre', async () => {
  const [km, mi] = [(await ask(TRIP)).body, (await ask(`${TRIP}&units=mi`)).body];
  expect(Math.abs(mi.distance * 1609.344 - km.distance * 1000)).toBeLessThan(1);
  expect(mi).toMatchObject({ units: 'mi', text: { distance: '1.2 mi' } });
});

test('stats name the algorithm, and a better bound settles fewer vertices', async () => {
  const stats = async (options) =>
    (await ask(`${TRIP.replace(/departAt.*?&/, '')}&stats=true&optimize=distance&${options}`)).body.stats;
  // The first shortest route does not wait for its metric, which is computed meanwhile.
  expect((await stats('algorithm=auto')).algorithm).toBe('astar');
  await vi.waitFor(async () => expect((await stats('algorithm=auto')).algorithm).toBe('hierarchy'), {
    timeout: 10_000,
  });
  const settled = [];
  for (const options of ['algorithm=dijkstra', 'algorithm=astar', 'heuristicWeight=3', 'algorithm=astar-hierarchy'])
    settled.push((await stats(options)).settled);
  settled.slice(1).forEach((count, index) => expect(count).toBeLessThan(settled[index]));
});

test.each([
  [0.0000001, -0.0000001],
  [-33.9, 151.2],
  [-9.9999999, -179.9],
  [84, 10],
])('the line is written exactly at %d,%d, beside any name', async (lat, lon) => {
  const name = '"}</script>\\ 東京 🚗';
  const map = await draw('a---b---c', { abc: { name } }, { origin: { lat, lon } });
  const request = { points: [map.places.a, map.places.c], departAt };
  const { body } = await (await serve(map.router))('/route', request);
  expect(body).toEqual(map.router.route(request));
  expect(body.points[0].name).toBe(name);
});

test('/nearest lists different ways, best first', async () => {
  const { body } = await ask('/nearest?point=60.1699,24.9384&limit=4&units=mi');
  expect(body).toEqual(router.nearest({ point: points[0], limit: 4, units: 'mi' }));
  expect(body.results[0]).toMatchObject({ name: 'Kaivokatu', way: 29689101, node: 313959319 });
  expect(new Set(body.results.map(({ way }) => way)).size).toBe(4);
  const offsets = body.results.map(({ offsetMeters }) => offsetMeters);
  expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
});

test('/health describes the map', async () => {
  expect((await ask('/health')).body).toMatchObject({
    status: 'ok',
    map: { countries: ['FI'], timeZones: ['Europe/Helsinki'] },
  });
});

describe('errors are problem documents that say what to change', () => {
  test.each([
    ['/route?from=60.17,24.94', undefined, 400, 'invalid_request', /^to is missing/],
    ['/route?from=60.17&to=60.17,24.94', undefined, 400, 'invalid_request', /^from "60.17" is not a point/],
    ['/route?from=,&to=60.17,24.94', undefined, 400, 'invalid_request', /not a point/],
    ['/route?from=124.9,60&to=60.17,24.94', undefined, 400, 'invalid_request', /Latitude comes first/],
    ['/route?from=%E0%A4%A', undefined, 400, 'invalid_request', /not a point/],
    [`${TRIP}&unit=mi`, undefined, 400, 'invalid_request', /Did you mean "units"/],
    [`${TRIP}&hieght=4`, undefined, 400, 'invalid_request', /Unknown field "hieght". Did you mean "height"/],
    [`${TRIP}&__proto__=1`, undefined, 400, 'invalid_request', /Unknown field/],
    [`${TRIP}&units=mi&units=km`, undefined, 400, 'invalid_request', /units is given twice/],
    [`${TRIP}&units=miles`, undefined, 400, 'invalid_request', /^units: Give one of: km, mi/],
    [`${TRIP}&heuristicWeight=0.5`, undefined, 400, 'invalid_request', /from 1 to 10/],
    [`${TRIP}&heuristicWeight=2&algorithm=dijkstra`, undefined, 400, 'invalid_request', /Only "astar"/],
    ['/route?from=24.9384,60.1699&to=60.17,24.94', undefined, 422, 'off_map', /Point 1 .* swapped/],
    ['/nearest?point=90,180', undefined, 422, 'off_map', /The map covers/],
    ['/nearest?point=60.17,24.94&limit=0', undefined, 400, 'invalid_request', /^limit/],
    ['/route', { points, optimise: 'time' }, 400, 'invalid_request', /Did you mean "optimize"/],
    [
      '/route',
      { points: [points[0], { lat: 60, lng: 24 }] },
      400,
      'invalid_request',
      /^points\[1\]: .* Did you mean "lon"/,
    ],
    ['/route', { points: [points[0], { latitude: 60, longitude: 24 }] }, 400, 'invalid_request', /Did you mean "lat"/],
    ['/route', { points: [points[0], [24.9, 60.1]] }, 400, 'invalid_request', /^points\[1\]: Give a point such as/],
    ['/route', { points: [points[0]] }, 400, 'invalid_request', /at least 2/],
    ['/route', '{"points": [', 400, 'invalid_request', /cannot be read as JSON/],
    ['/route', '', 400, 'invalid_request', /"?points"?/],
    ['/route?units=mi', { points }, 400, 'invalid_request', /JSON body/],
    ['/route', { points: Array(1001).fill(points[0]) }, 413, 'too_large', /at most 1000/],
    ['/route', { padding: 'x'.repeat(2 ** 21) }, 413, 'too_large', /over the limit/],
    ['/routes', undefined, 404, 'not_found', /Use \/route/],
    ['/health', {}, 405, 'method_not_allowed', /Use GET/],
  ])('%#: %s', async (path, request, status, code, detail) => {
    const reply = await ask(path, request);
    expect([reply.status, reply.headers.get('content-type')]).toEqual([status, 'application/problem+json']);
    expect(reply.body).toMatchObject({
      status,
      code,
      title: expect.any(String),
      detail: expect.stringMatching(detail),
    });
  });

  test('a URL over the limit is too_large', async () => {
    expect((await ask(`${TRIP}${'&via=60.167,24.95'.repeat(62_000)}`)).body).toMatchObject({
      status: 413,
      code: 'too_large',
    });
  });

  test('no_route names the leg', async () => {
    const map = await draw('a---b   c---d', 'ab cd');
    const { status, body } = await (
      await serve(map.router)
    )('/route', { points: [...'abd'].map((letter) => map.places[letter]) });
    expect(status).toBe(422);
    expect(body).toMatchObject({
      code: 'no_route',
      leg: 1,
      blockedBy: [],
      detail: expect.stringMatching(/point 2 .* to point 3/),
    });
  });

  test("a fault of the server's goes to its log, not into the reply", async () => {
    const map = await draw('a---b', 'ab');
    map.router.close();
    const log = vi.spyOn(console, 'error').mockImplementation(() => {});
    const { status, body } = await (
      await serve(map.router)
    )('/route', { points: [map.places.a, map.places.b], algorithm: 'hierarchy' });
    expect([status, Object.keys(body), log.mock.calls.length]).toEqual([500, ['title', 'status', 'code', 'detail'], 1]);
    log.mockRestore();
  });
});

test('the most points allowed fit in a GET', async () => {
  const { body } = await ask(`${TRIP}${'&via=60.1670000,24.9500000'.repeat(998)}`);
  expect(body.legs).toHaveLength(999);
});

test('requests and responses are born with the prototypes that Express would give them', async () => {
  const app = express().use((_request, response) => response.json({}));
  const client = await clientFor(app);
  let prototypes;
  client.server.prependListener('request', (...pair) => (prototypes = pair.map(Object.getPrototypeOf)));
  expect((await client('/')).status).toBe(200);
  expect(prototypes[0]).toBe(app.request);
  expect(prototypes[1]).toBe(app.response);
});
