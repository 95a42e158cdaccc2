import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { seededRandom } from '../../bench/trips.js';
import { importMap, openMap } from '../../index.js';
import { mayDrive } from '../support/car-rules.js';
import { draw, importExtract, ONEWAY, routeOrCode, squareAround } from '../support/draw.js';
import { between } from '../support/geometry.js';
import { serve } from '../support/http.js';
import { randomMap } from '../support/random-map.js';
import { ReferenceNetwork } from '../support/reference-network.js';
import { SAMPLE, scratchFolder } from '../support/scratch.js';

const departAt = '2027-03-06T12:00';
const pointsOf = (map, letters) => [...letters].map((letter) => map.places[letter]);
const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

let sample;
beforeAll(async () => (sample = (await importMap(SAMPLE, { out: join(scratchFolder(), 'sample.db') })).path));

test('on random maps, no order of the stops gives a cheaper route, for cars and for trucks that cannot turn', async () => {
  let toured = 0;
  for (let seed = 1; seed <= 24; seed++) {
    const { extract, random, pick } = randomMap(seed * 7919);
    const streets = new ReferenceNetwork(extract).segments.filter(mayDrive);
    const { router } = await importExtract(extract);
    const points = Array.from({ length: 6 }, () => pick(streets)).map(({ from, to }) =>
      between(from, to, pick([0, random()])),
    );
    const options = { vehicle: pick(['car', 'truck']), optimize: pick(['time', 'distance']), departAt };
    const roundTrip = pick([true, false]);
    const [middle, end] = roundTrip ? [points.slice(1), points[0]] : [points.slice(1, -1), points.at(-1)];
    const costs = orders(middle).map(
      (stops) => routeOrCode(router, { points: [points[0], ...stops, end], ...options }).cost ?? Infinity,
    );
    const tour = routeOrCode({ route: router.tour }, { points, roundTrip, ...options });
    expect(tour.cost ?? Infinity, `map ${seed}`).toBe(Math.min(...costs));
    if (tour.order) toured++;
    router.close();
  }
  expect(toured).toBeGreaterThan(8);
});

test('a round trip follows a one-way ring, and the reply is the route in that order', async () => {
  const map = await draw('a-p-q-b\nd-s-r-c', { abcda: ONEWAY });
  const points = pointsOf(map, 'prsq').map((point, index) => ({ ...point, stopSeconds: 60 * index }));
  const { order, ...route } = map.router.tour({ points, departAt });
  expect(order).toEqual([0, 3, 1, 2]);
  expect(route).toEqual(map.router.route({ points: [...order, 0].map((index) => points[index]), departAt }));
  expect(map.router.tour({ points, roundTrip: false })).toMatchObject({ order: [0, 1, 2, 3], legs: { length: 3 } });
});

test('on a prepared map, the order follows closures as they come and go', async () => {
  const map = await draw('a-p-q-b\nd-s-r-c', 'ab bc cd da');
  map.router.prepare();
  const order = () => map.router.tour({ points: pointsOf(map, 'prsq'), roundTrip: false }).order;
  expect(order()).toEqual([0, 2, 1, 3]);
  await map.closures.put('works', { way: map.wayId('cd'), direction: 'backward' });
  expect(order()).toEqual([0, 1, 2, 3]);
  await map.closures.remove('works');
  expect(order()).toEqual([0, 2, 1, 3]);
});

test.each([
  ['abed', true, 2],
  ['eabc', true, 0],
  ['abe', false, 2],
  ['ae', true, 1],
  ['aefb', true, 1],
])('of %s, the stop behind a low bridge is named', async (stops, roundTrip, point) => {
  const map = await draw('a---b---c---d---f---e', { 'ab bc cd fe': {}, df: { maxheight: '3' } });
  const { body } = await (
    await serve(map.router)
  )('/tour', { points: pointsOf(map, stops), roundTrip, vehicle: 'truck' });
  map.router.close();
  expect(body).toMatchObject({
    code: 'no_route',
    point,
    points: stops.includes('f') ? [1, 2] : [point],
    blockedBy: [{ tag: 'maxheight' }],
  });
});

test('a closure that ends before the vehicle gets there, or begins after, does not stop a tour', async () => {
  const map = await draw('a---p---b---c---q---d', 'ab bc cd', { scale: 100 });
  const tour = (stops, options) => map.router.tour({ points: pointsOf(map, stops), departAt, ...options });
  await map.closures.put('works', { way: map.wayId('bc'), until: '2027-03-06T12:01' });
  expect([tour('ad', { roundTrip: false }).distance, tour('aqp').distance]).toEqual([2, 3.2]);
});

test('stops that must move off a closure and a fragment settle, and the order is the best for where they are', async () => {
  const router = openMap(sample, { closures: join(scratchFolder(), 'closures.sqlite') });
  const random = seededRandom(11);
  const somePoint = () => ({ lat: 60.164 + 0.014 * random(), lon: 24.935 + 0.02 * random() });
  let movedCount = 0;
  for (let round = 0; round < 150; round++) {
    const points = Array.from({ length: 4 }, somePoint);
    await router.closures.put('works', { geometry: squareAround(points[1], 80) }).catch(() => undefined);
    const options = { departAt, geometry: false, vehicle: round % 2 ? 'van' : { type: 'truck', length: 8, weight: 7 } };
    const tour = routeOrCode({ route: router.tour }, { points, roundTrip: false, ...options });
    if (!tour.order) continue;
    if (tour.notices.some(({ closures }) => closures)) movedCount++;
    const [start, first, second, end] = tour.points.map(({ lat, lon }) => ({ lat, lon }));
    const other = routeOrCode(router, { points: [start, second, first, end], ...options });
    // A stop's position is rounded, and one at the end of a closure may have to move again.
    if (other.notices?.length === 0) expect(other.cost).toBeGreaterThan(tour.cost - 50);
  }
  expect(movedCount).toBeGreaterThan(50);
  router.close();
});

test('500 stops on the sample are ordered over HTTP as by the library, and 501 are refused', async () => {
  const router = openMap(sample);
  onTestFinished(() => router.close());
  const random = seededRandom(5);
  const depot = { lat: 60.1699, lon: 24.9384 };
  const points = [depot];
  while (points.length < 501) {
    const point = { lat: 60.164 + 0.014 * random(), lon: 24.935 + 0.02 * random() };
    if (routeOrCode(router, { points: [depot, point, depot] }).cost) points.push(point);
  }
  const ask = await serve(router);
  const request = { points: points.slice(0, 500), departAt, geometry: false };
  const { body } = await ask('/tour', request);
  expect(body).toEqual(router.tour(request));
  expect(body.order.toSorted((a, b) => a - b)).toEqual(request.points.map((_, index) => index));
  expect(body.distance).toBeLessThan(router.route(request).distance / 5);
  expect((await ask('/tour', { points })).body.code).toBe('too_large');
});
