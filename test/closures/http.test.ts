import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openMap } from '../../index.js';
import { startServer } from '../support/command.js';
import { DETOUR, DIRECT, drawWithDetour } from '../support/detour.js';
import { serve } from '../support/http.js';

async function served(access) {
  const map = await drawWithDetour({});
  return { map, ask: await serve(map.router, access), way: map.wayId('bnc') };
}

test('create, read, replace and delete', async () => {
  const { map, ask, way } = await served();
  const created = await ask('/closures', { way, reason: '<b>Works</b>', maxWeight: '1500 kg', until: '9999-12-31' });
  const path = created.headers.get('location');
  expect([created.status, path, map.path('ad')]).toEqual([201, `/closures/${created.body.id}`, DETOUR]);
  expect(created.body).toMatchObject({
    way,
    reason: '<b>Works</b>',
    maxWeight: 1.5,
    state: 'active',
    match: 'full',
    timeZone: 'Europe/Berlin',
  });
  expect(created.body.roads.features).toEqual([
    { type: 'Feature', properties: { way, name: 'bnc', direction: 'both' }, geometry: map.line('bnc') },
  ]);
  expect((await ask(path)).body).toEqual(created.body);

  const replaced = await ask(path, { ...created.body, maxWeight: 3 }, 'PUT');
  expect([replaced.status, replaced.body.maxWeight, map.path('ad')]).toEqual([200, 3, DIRECT]);
  expect([(await ask(path, undefined, 'DELETE')).status, (await ask(path, undefined, 'DELETE')).status]).toEqual([
    204, 404,
  ]);
  expect((await ask(path)).body.code).toBe('not_found');
  expect((await ask(`${path}/history`)).body.changes.map(({ action }) => action)).toEqual([
    'created',
    'updated',
    'deleted',
  ]);
});

test("PUT with the caller's own id is idempotent", async () => {
  const { ask, way } = await served();
  const path = `/closures/${encodeURIComponent("ticket/7 ü'; --")}`;
  const [first, second] = [await ask(path, { way }, 'PUT'), await ask(path, { way }, 'PUT')];
  expect([first.status, second.status, second.body, first.body.id]).toEqual([201, 200, first.body, "ticket/7 ü'; --"]);
  expect((await ask(`${path}/history`)).body.changes).toHaveLength(1);
});

test('the list can be narrowed by area and time', async () => {
  const { map, ask, way } = await served();
  await map.closures.put('always', { way: map.wayId('befc') });
  await map.closures.put('past', { way, until: '2020-01-01' });
  await map.closures.put('nights', { way, from: '2090-01-01', schedule: [{ from: '22:00', until: '05:00' }] });
  const ids = async (query) => (await ask(`/closures?${query}`)).body.closures.map(({ id }) => id).join(' ');
  const { lat, lon } = map.places.p;
  expect((await ask('/closures')).body.closures.map(({ state }) => state)).toEqual(['active', 'ended', 'scheduled']);
  expect(await ids(`bbox=${[lon - 1e-5, lat - 1e-5, lon + 1e-5, lat + 1e-5]}`)).toBe('past nights');
  expect([await ids('at=2090-06-01T23:00'), await ids('at=2090-06-01T12:00+02:00')]).toEqual([
    'always nights',
    'always',
  ]);
  expect([await ids('from=2090-06-01T12:00&until=2090-06-01'), await ids('until=2030-01-01')]).toEqual([
    'always nights',
    'always past',
  ]);
});

test.each([
  [{}, 400, /exactly one of/],
  [{ way: 1, point: { lat: 50, lon: 9 } }, 400, /exactly one of/],
  [{ way: 1, speedKph: 30 }, 400, /Did you mean "speedKmh"/],
  [{ way: 1, speedKmh: 0 }, 400, /from 1 to 300/],
  [{ way: 1, maxHeight: 'low' }, 400, /^maxHeight: Give a positive number of metres/],
  [{ way: 1, heading: 90 }, 400, /Only a point/],
  [{ point: { lat: 50, lon: 9 }, direction: 'forward' }, 400, /takes a heading/],
  [{ way: 1, until: '01/02/2027' }, 400, /ISO 8601/],
  [{ way: 1, until: '2027-02-30' }, 400, /no such time/],
  [{ way: 1, from: '2027-02-02T10:00', until: '2027-02-02T09:00' }, 400, /^until: Give a time after/],
  [{ way: 1, schedule: [{ from: '24:00', until: '00:00' }] }, 400, /start of a day/],
  [{ way: 1, schedule: [{ days: ['monday'] }] }, 400, /mon, tue/],
  [{ geometry: { type: 'Point', coordinates: [9, 50] } }, 400, /Give a GeoJSON/],
  [{ geometry: { type: 'LineString', coordinates: Array(20_001).fill([9, 50]) } }, 413, /at most 20000/],
  [
    {
      geometry: {
        type: 'LineString',
        coordinates: [
          [9, 50],
          [50, 9],
        ],
      },
    },
    413,
    /over 500 km/,
  ],
  [{ way: 404 }, 422, /not a road/],
])('bad closure %# is refused', async (body, status, detail) => {
  const { map, ask } = await served();
  expect((await ask('/closures', body)).body).toMatchObject({ status, detail: expect.stringMatching(detail) });
  expect(map.closures.list()).toEqual([]);
});

test('GET /route takes departAt, explain and currentWays, and no_route carries blockedBy', async () => {
  const { map, ask, way } = await served();
  await map.closures.put('x', { way, from: '2090-01-01T00:00Z' });
  const trip = `/route?from=${Object.values(map.places.a)}&to=${Object.values(map.places.d)}&departAt=2090-01-01T01:00+01:00`;
  const { body } = await ask(`${trip}&explain=true&currentWays=${['ab', 'bnc', 'cd'].map(map.wayId)}`);
  expect(body.notices).toMatchObject([{ cause: 'blocked' }, { code: 'diverted' }]);
  await map.closures.put('y', { way: map.wayId('befc') });
  expect((await ask(trip)).body).toMatchObject({
    status: 422,
    code: 'no_route',
    blockedBy: [{ kind: 'closure', id: 'x' }, { id: 'y' }],
  });
});

test("events report each change, another program's too, and resume after the last one seen", async () => {
  const { map, ask, way } = await served();
  const listen = async (count, headers, act) => {
    const response = await fetch(`${ask.origin}/closures/events`, { headers });
    expect(response.headers.get('content-type')).toBe('text/event-stream');
    await act?.();
    let text = '';
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      const events = [...(text += chunk).matchAll(/^id: (\d+)\nevent: (\w+)\ndata: (.*)\n\n/gm)];
      if (events.length >= count)
        return events.map(([, id, event, data]) => [Number(id), event, JSON.parse(data).closure.reason]);
    }
  };
  await map.closures.put('earlier', { way });
  const reason = 'Two\n\nevent: lines';
  const live = await listen(2, {}, async () => {
    await ask('/closures/x', { way, reason }, 'PUT');
    await openMap(map.report.path).closures.remove('x');
  });
  expect(live).toEqual([
    [2, 'created', reason],
    [3, 'deleted', reason],
  ]);
  expect((await listen(3, { 'Last-Event-ID': '500' })).map(([id]) => id)).toEqual([1, 2, 3]);
  expect(await listen(1, { 'Last-Event-ID': '2' })).toEqual([[3, 'deleted', reason]]);
});

describe('writes', () => {
  const WRITES = [
    ['POST', '/closures'],
    ['PUT', '/closures/x'],
    ['DELETE', '/closures/x'],
    ['POST', '/closures/import?source=s'],
    ['PUT', '/speeds'],
    ['DELETE', '/speeds'],
  ];
  const statuses = async (access, headers) => {
    const { ask, way } = await served(access);
    const bodies = [{ way }, { way }, undefined, `way\n${way}`, { speeds: [{ way, speedKmh: 9 }] }];
    const replies = [];
    for (const [index, [method, path]] of WRITES.entries())
      replies.push((await ask(path, bodies[index], method, headers?.(ask.origin))).status);
    expect((await ask('/closures')).status).toBe(200);
    return replies;
  };
  const ACCEPTED = [201, 201, 204, 200, 200, 204];
  const REFUSED = WRITES.map(() => 401);

  test.each([
    ['from this machine', {}, () => ({}), ACCEPTED],
    ["from the server's own page", {}, (origin) => ({ Origin: origin }), ACCEPTED],
    ['by the name localhost', {}, () => ({ Host: 'localhost:5000' }), ACCEPTED],
    ["from another site's page", {}, () => ({ Origin: 'https://example.com' }), REFUSED],
    ['from a page on another local port', {}, () => ({ Origin: 'http://127.0.0.1:1' }), REFUSED],
    ['from a sandboxed page', {}, () => ({ Origin: 'null' }), REFUSED],
    [
      "by another site's name for loopback",
      {},
      () => ({ Host: '127.0.0.1.example.com', Origin: 'http://127.0.0.1.example.com' }),
      REFUSED,
    ],
    ['through a proxy', {}, () => ({ 'X-Forwarded-For': '192.0.2.1' }), REFUSED],
    ['to a server open to other machines', { host: '0.0.0.0' }, () => ({}), REFUSED],
    ['as a form', {}, () => ({ 'Content-Type': 'text/plain' }), [415, 415, 404, 415, 415, 204]],
    ['without the token', { token: 'secret' }, () => ({}), REFUSED],
    ['with a wrong token', { token: 'secret' }, () => ({ Authorization: 'Bearer secre' }), REFUSED],
    [
      'with the token',
      { token: 'secret', host: '0.0.0.0' },
      () => ({ Authorization: 'Bearer secret', Host: 'example.com' }),
      ACCEPTED,
    ],
  ])('%s', async (_, access, headers, expected) => expect(await statuses(access, headers)).toEqual(expected));

  test('the command takes its token from MILEPOST_TOKEN', async () => {
    const map = await drawWithDetour({});
    const { url } = await startServer(['serve', '.'], dirname(map.report.path), 'Serving', {
      MILEPOST_TOKEN: 'secret',
    });
    const clear = async (headers) => (await fetch(`${url}/speeds`, { method: 'DELETE', headers })).status;
    expect([await clear({}), await clear({ Authorization: 'Bearer secret' })]).toEqual([401, 204]);
  });
});
