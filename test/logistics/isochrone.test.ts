import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { seededRandom } from '../../bench/trips.js';
import { importMap, openMap } from '../../index.js';
import { draw, ONEWAY, routeOrCode, squareAround } from '../support/draw.js';
import { serve } from '../support/http.js';
import { contains, expectValid } from '../support/polygons.js';
import { SAMPLE, scratchFolder } from '../support/scratch.js';

const departAt = '2027-03-06T12:00';

/** The letters within each polygon, largest first. */
function lettersIn(map, start, request) {
  const { features } = map.router.isochrone({ point: map.places[start], ...request });
  return features.map(({ geometry }) => {
    expectValid(geometry);
    return Object.keys(map.places)
      .filter((letter) => contains(geometry, map.places[letter]))
      .sort()
      .join('');
  });
}

let sample;
beforeAll(async () => (sample = (await importMap(SAMPLE, { out: join(scratchFolder(), 'sample.db') })).path));

test('ends part-way along a road, by time or by distance in either unit', async () => {
  const map = await draw('a-p-q-r-s-b', 'ab');
  // Each 50 m takes 7.2 s.
  expect(lettersIn(map, 'a', { minutes: [0.18, 0.42] })).toEqual(['apqr', 'ap']);
  expect(lettersIn(map, 'q', { distances: 0.075 })).toEqual(['pqr']);
  expect(lettersIn(map, 'b', { distances: 0.075, units: 'mi', direction: 'to' })).toEqual(['brs']);
});

test('from a point and to it differ on a one-way street', async () => {
  const map = await draw('a-p-q-r-b', { ab: ONEWAY });
  expect(['from', 'to'].map((direction) => lettersIn(map, 'q', { minutes: 5, direction })[0])).toEqual(['bqr', 'apq']);
});

const RIVER = `
  a-------b-------------------c
          m~~~~~~~~~~~~~~~~~~~|
  d-------e-------------------f`;

test.each(['from', 'to'])('%s a point, it does not cross a river, a closed bridge or a low one', async (direction) => {
  const map = await draw(RIVER, { 'ab bc de ef cf': {}, be: { bridge: 'yes', maxweight: '7.5' } });
  const within = (options) => lettersIn(map, 'a', { distances: 0.45, direction, ...options })[0];
  expect(within()).toBe('abem');
  expect(within({ vehicle: 'truck' })).toBe('ab');
  expect(within({ avoid: { areas: [squareAround(map.places.m, 20)] } })).toBe('ab');
  await map.closures.add({ point: map.places.m });
  expect(within()).toMatch(/^abm?$/);
  await map.closures.add({ way: map.wayId('be') });
  expect(within()).toBe('ab');
});

test('takes in a private road, and not what lies beyond it', async () => {
  const map = await draw(RIVER, { 'ab bc de ef cf': {}, be: { access: 'private' } });
  expect(lettersIn(map, 'a', { distances: 0.6 })[0]).toMatch(/^abe?m$/);
});

test.each(['from', 'to'])(
  '%s a point, it takes in a street behind a local road, and the road behind the point',
  async (direction) => {
    const picture = `
    x-----------------------------------a---b---c---d`;
    const map = await draw(picture, { 'xa ab cd': {}, bc: { access: 'destination' } });
    expect(lettersIn(map, 'a', { minutes: 1, direction })).toEqual(['abcd']);
    const ring = await draw('a-------q-------p-------b\n\n\n\n\nd-----------------------c', { abcda: ONEWAY });
    expect(lettersIn(ring, direction === 'from' ? 'p' : 'q', { minutes: 30, direction })).toEqual(['abcdpq']);
  },
);

test('keeps a hole for a street that is not reached, and none for a park', async () => {
  const picture = `
    a-------b
    |  p-q  |
    c-------d`;
  const options = { scale: 100 };
  expect(lettersIn(await draw(picture, 'abdca', options), 'a', { minutes: 20 })).toEqual(['abcdpq']);
  expect(lettersIn(await draw(picture, 'abdca pq', options), 'a', { minutes: 20 })).toEqual(['abcd']);
});

test('crosses on a ferry without taking in the sea, and does not start in an avoided area', async () => {
  const map = await draw('a---b-----------p-----------c---d', { 'ab cd': {}, bc: { route: 'ferry', duration: '2' } });
  expect(lettersIn(map, 'a', { minutes: 10 })).toEqual(['abcd']);
  expect(() => lettersIn(map, 'a', { minutes: 10, avoid: { areas: [squareAround(map.places.a, 30)] } })).toThrow(
    /avoided area 1/,
  );
});

test('judges a timed rule when the vehicle gets there', async () => {
  const map = await draw('a---b---c', { ab: {}, bc: { 'access:conditional': 'no @ (08:00-09:00)' } });
  const within = (time) => lettersIn(map, 'a', { minutes: 5, departAt: `2027-03-01T${time}` })[0];
  expect(['07:59:00', '07:59:50'].map(within)).toEqual(['abc', 'ab']);
});

test.each([
  [{ minutes: [1.5, 3] }, 'duration', 60],
  [{ minutes: [2, 4], direction: 'to', vehicle: 'van' }, 'duration', 60],
  [{ minutes: [2, 4], vehicle: { type: 'truck', length: 9 } }, 'duration', 60],
  [{ distances: [0.5, 0.9], optimize: 'distance' }, 'distance', 1],
])('on the sample, %j is valid and agrees with routes', async (given, measure, scale) => {
  const router = openMap(sample);
  onTestFinished(() => router.close());
  const point = { lat: 60.1672, lon: 24.95 };
  const { minutes, distances, direction, ...options } = { ...given, departAt };
  const request = { point, minutes, distances, direction, ...options };
  const { body } = await (await serve(router))('/isochrone', request);
  expect(body).toEqual(router.isochrone(request));

  const random = seededRandom(9);
  const tally = { inside: 0, outside: 0, wrong: 0 };
  for (const { geometry, properties } of body.features) {
    expectValid(geometry);
    const limit = scale * (properties.minutes ?? properties.distance);
    for (let count = 0; count < 400; count++) {
      const other = { lat: 60.164 + 0.014 * random(), lon: 24.935 + 0.02 * random() };
      const route = routeOrCode(router, { points: direction ? [other, point] : [point, other], ...options });
      if (!route.points || route.notices.length > 0) continue;
      const isInside = contains(geometry, route.points[direction ? 0 : 1]);
      tally[isInside !== route[measure] <= limit ? 'wrong' : isInside ? 'inside' : 'outside']++;
    }
  }
  // Only a place within a cell of the outline, or of another road, can be on the wrong side.
  expect(tally.wrong).toBeLessThan(0.02 * (tally.inside + tally.outside));
  expect(Math.min(tally.inside, tally.outside)).toBeGreaterThan(50);
});

test.each([
  [{}, /one of "minutes" and "distances"/],
  [{ minutes: [5, 0] }, /minutes\[1]: Give a number above 0/],
  [{ minutes: 5, direction: 'back' }, /direction: Give one of: from, to/],
])('%j is refused', async (request, message) => {
  const map = await draw('a---b', 'ab');
  expect(() => map.router.isochrone({ point: map.places.a, ...request })).toThrow(message);
});
