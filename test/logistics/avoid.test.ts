import { expect, test } from 'vitest';
import { DETOUR, DIRECT, drawWithDetour } from '../support/detour.js';
import { draw, failureOf, squareAround } from '../support/draw.js';

const KINDS = [
  ['tolls', { toll: 'yes' }],
  ['motorways', { highway: 'motorway_link' }],
  ['ferries', { route: 'ferry', duration: '00:00:10' }],
  ['unpaved', { surface: 'gravel' }],
];

test.each(KINDS)('avoiding %s goes round, and says so on request', async (kind, tags) => {
  const map = await drawWithDetour(tags);
  const others = Object.fromEntries(KINDS.map(([other]) => [other, other !== kind]));
  expect([others, { [kind]: true }].map((avoid) => map.path('ad', { avoid }))).toEqual([DIRECT, DETOUR]);
  expect(map.route('ad', { avoid: { [kind]: true }, explain: true }).notices).toMatchObject([
    { code: 'diverted', extraDistance: 0.4, causes: [{ kind: 'avoid', avoid: kind, way: map.wayId('bnc') }] },
  ]);
});

test.each(KINDS)('if only %s connect, there is no route', async (kind, tags) => {
  const map = await draw('a---b---c---d---e', { 'ab de': {}, 'bc cd': tags });
  const { message, details } = failureOf(map, 'ae', { avoid: { [kind]: true } });
  expect(details.blockedBy).toMatchObject([{ kind: 'avoid', avoid: kind, way: map.wayId('bc') }]);
  expect(message).toMatch(/blocked by the avoided .* Try avoiding less/);
});

test('on a map of nothing but what is avoided, there is no route', async () => {
  const map = await draw('a---b', { ab: { toll: 'yes' } });
  expect(failureOf(map, 'ab', { avoid: { tolls: true } }).details.blockedBy).toMatchObject([{ avoid: 'tolls' }]);
});

test('a toll booth counts, and a toll for trucks does not keep a car away', async () => {
  const avoid = { tolls: true };
  const booth = { n: { barrier: 'toll_booth' } };
  expect((await drawWithDetour({}, booth)).path('ad', { avoid })).toBe(DETOUR);
  const map = await drawWithDetour({ 'toll:hgv': 'yes' }, booth);
  expect(['car', 'truck'].map((vehicle) => map.path('ad', { avoid, vehicle }))).toEqual([DIRECT, DETOUR]);
  expect(['car', 'truck'].map((vehicle) => map.route('ad', { vehicle }).tollDistance)).toEqual([0, 0.2]);
});

test('a route reports its toll, ferry and motorway distance', async () => {
  const map = await draw('a---b-------c---d-----------e', {
    ab: { toll: 'yes' },
    bc: { highway: 'motorway', toll: 'yes' },
    cd: {},
    de: { route: 'ferry', duration: '5' },
  });
  expect(map.route('ae')).toMatchObject({ tollDistance: 0.3, motorwayDistance: 0.2, ferryDistance: 0.3 });
  expect(map.route('ae', { units: 'mi' }).motorwayDistance).toBe(0.1243);
});

test('an area is kept out of by the request that gives it, and by no other', async () => {
  const map = await drawWithDetour({});
  const avoid = { areas: [squareAround(map.places.n, 20)] };
  expect([avoid, {}, avoid].map((avoid) => map.path('ad', { avoid }))).toEqual([DETOUR, DIRECT, DETOUR]);
  expect(map.path('ap', { avoid })).toBe('abp');
  expect(map.path('pq', { avoid })).toBe('pbefcq');
});

test.each(['pq', 'an', 'na'])('with a stop of %s inside an area, the error names the area', async (stops) => {
  const map = await drawWithDetour({});
  const named = { type: 'Feature', properties: { name: 'Fair' }, geometry: squareAround(map.places.n, 70) };
  const { code, message, details } = failureOf(map, stops, {
    avoid: { areas: [squareAround(map.places.f, 5), named] },
  });
  expect([code, details.blockedBy]).toEqual(['no_route', [{ kind: 'avoid', avoid: 'areas', area: 1, name: 'Fair' }]]);
  expect(message).toContain('avoided area 2 (Fair)');
});

test('an area with latitude first, or that is no polygon, is refused', async () => {
  const map = await drawWithDetour({});
  const { coordinates } = squareAround(map.places.n, 20);
  const swapped = { type: 'Polygon', coordinates: [coordinates[0].map(([lon, lat]) => [lat, lon])] };
  const messageFor = (area) => failureOf(map, 'ad', { avoid: { areas: [area] } }).message;
  expect(messageFor(swapped)).toMatch(/^avoid.areas\[0]: .*swapped/);
  for (const area of [map.line('ab'), null, { type: 'Feature' }])
    expect(messageFor(area)).toMatch(/Give a GeoJSON Polygon/);
  expect(map.path('ad', { avoid: { areas: [squareAround({ lat: 10, lon: 10 }, 20)] } })).toBe(DIRECT);
});
