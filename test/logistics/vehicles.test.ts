import { describe, expect, test } from 'vitest';
import { openMap } from '../../index.js';
import { DETOUR, DIRECT, drawWithDetour } from '../support/detour.js';
import { BRITAIN, draw, failureOf, ONEWAY, USA } from '../support/draw.js';

const pathOf = (map, vehicle, stops = 'ad') => map.path(stops, { vehicle, optimize: 'distance' });

describe('limits', () => {
  test.each([
    [{ maxheight: `12'6"` }, { height: 3.8 }, { height: 3.9 }],
    [{ maxheight: '3.81' }, { height: `12'6"` }, { height: '12 ft 7 in' }],
    [{ 'maxheight:physical': '3,5' }, { height: 3.5 }, { height: '351 cm' }],
    [{ maxwidth: '2.2' }, 'van', 'truck'],
    [{ maxlength: '12' }, { type: 'truck', length: '39 ft' }, { type: 'truck', length: 12.01 }],
    [{ maxweight: '80000 lbs' }, { weight: '80,000 lb' }, { weight: '80001 lb' }],
    [{ maxweight: '3500 kg' }, 'van', { type: 'van', weight: 3.6 }],
    [{ maxweight: '7' }, { weight: '7.000 kg' }, { weight: '7 001 kg' }],
    [{ maxweightrating: '7.5' }, { weight: 7.5 }, { weight: 5, weightRating: 12 }],
    [{ maxaxleload: '10' }, { type: 'truck', axleLoad: 10 }, 'truck'],
    [{ 'maxweight:hgv': '2' }, 'van', { type: 'truck', weight: 3 }],
    [{ maxheight: 'below_default' }, 'van', 'truck'],
    [{ hgv: 'no' }, { weight: 3.5 }, { weight: 3.6 }],
    [{ hgv: 'destination' }, 'van', 'truck'],
    [{ goods: 'no' }, 'car', 'van'],
    [{ motor_vehicle: 'no', hgv: 'yes' }, 'truck', 'car'],
    [{ 'access:conditional': 'no @ (weight>7.5)' }, { weight: 7.5 }, { weight: 7.6 }],
    [{ hazmat: 'no' }, 'truck', { type: 'truck', hazmat: true }],
    [{ 'hazmat:water': 'no' }, 'truck', { type: 'truck', hazmat: 'E' }],
    [{ 'hazmat:adr_tunnel_cat': 'C' }, { type: 'truck', hazmat: 'D' }, { type: 'truck', hazmat: 'C' }],
  ])('%j admits %j and not %j', async (tags, passing, barred) => {
    const map = await drawWithDetour(tags);
    expect([passing, barred, passing].map((vehicle) => pathOf(map, vehicle))).toEqual([DIRECT, DETOUR, DIRECT]);
  });

  test('on a node, a limit binds as on a way', async () => {
    const map = await drawWithDetour({}, { n: { barrier: 'height_restrictor', maxheight: '2.1' } });
    expect(['car', 'van'].map((vehicle) => pathOf(map, vehicle))).toEqual([DIRECT, DETOUR]);
  });

  test('one that cannot be read, or is lifted for stops, lets a truck reach a stop', async () => {
    for (const tags of [{ maxheight: 'low' }, { maxweight: '3.5', 'maxweight:conditional': 'none @ destination' }])
      expect(pathOf(await drawWithDetour(tags), 'truck', 'an')).toBe('abn');
  });

  test('no_route names the low bridge, and leaves out one that could be driven round', async () => {
    const picture = `
      a---b---c---d---e---f
          |   |
          g---h`;
    const map = await draw(picture, { 'ab cd ef bghc': {}, bc: { maxweight: '3' }, de: { maxheight: '3.2' } });
    const { message, details } = failureOf(map, 'af', { vehicle: 'truck' });
    const place = { way: map.wayId('de'), name: 'de', ...map.places.d };
    expect(details.blockedBy).toEqual([{ kind: 'limit', tag: 'maxheight', value: 3.2, ...place }]);
    expect(message).toMatch(/blocked by maxheight 3.2 m on de \(way \d\)\. Try another vehicle/);
  });

  test.each([
    [{ bc: { hgv: 'no' } }, {}, { kind: 'access', rule: 'access' }],
    [{ bc: {} }, { b: { barrier: 'height_restrictor', maxheight: '2' } }, { kind: 'limit', value: 2 }],
    [{ bc: { hazmat: 'no' } }, {}, { kind: 'limit', tag: 'hazmat', value: 'no' }],
  ])('no_route names %j %j', async (ways, nodes, cause) => {
    const map = await draw('a---b---c---d', { 'ab cd': {}, ...ways }, { nodes });
    expect(failureOf(map, 'ad', { vehicle: { type: 'truck', hazmat: true } }).details.blockedBy).toMatchObject([cause]);
  });

  test('no_route names the limit that binds, and not one with an unreadable condition', async () => {
    const map = await draw('a---b---c---d', {
      'ab cd': {},
      bc: { maxweight: '10', 'maxweight:conditional': '19 @ state cars' },
    });
    expect(failureOf(map, 'ad', { vehicle: 'truck' }).message).toMatch(/maxweight 10 t on bc \(way \d\)\. /);
  });

  test('a limit on one way and a closure on the other are both named', async () => {
    const map = await drawWithDetour({ maxheight: '3' });
    const { id } = await map.closures.add({ way: map.wayId('befc') });
    const { blockedBy } = failureOf(map, 'ad', { vehicle: 'truck' }).details;
    expect(blockedBy).toMatchObject([{ kind: 'limit' }, { kind: 'closure', id }]);
  });

  test.each([
    [{ maxheight: '3' }, { kind: 'limit', tag: 'maxheight' }],
    [{ hgv: 'no' }, { kind: 'access' }],
    [{ hgv: 'destination' }, { kind: 'access' }],
  ])('on request, a route that %j diverts says so', async (tags, cause) => {
    const map = await drawWithDetour(tags);
    expect(map.route('ad', { vehicle: 'truck' }).notices).toEqual([]);
    expect(map.route('ad', { explain: true }).notices).toEqual([]);
    expect(map.route('ad', { vehicle: 'truck', explain: true }).notices).toMatchObject([
      { code: 'diverted', extraDistance: 0.4, causes: [{ ...cause, way: map.wayId('bnc') }] },
    ]);
  });

  test('a stop on a road that the vehicle cannot use goes to the nearest that it can, and says why', async () => {
    const map = await draw('a---b-p-c', { ab: {}, bc: { maxweight: '3.5' } });
    expect(map.route('ap', { vehicle: 'truck' })).toMatchObject({
      distance: 0.1,
      notices: [{ code: 'point_moved', point: 1, causes: [{ tag: 'maxweight', way: map.wayId('bc') }] }],
    });
    expect(map.router.nearest({ point: map.places.p, vehicle: 'truck' }).results[0].name).toBe('ab');
  });
});

describe('the vehicle', () => {
  test("takes its type's sizes where none is given, and is echoed", async () => {
    const map = await draw('a---b', 'ab');
    const used = (vehicle) => map.route('ab', { vehicle, units: 'mi' }).vehicle;
    const truck = { type: 'truck', height: 4, width: 2.55, length: 16.5, weight: 40, axleLoad: 11.5, hazmat: false };
    expect(used('truck')).toEqual({ ...truck, weightRating: 40 });
    expect(used({ weight: 12, height: `13'6"` })).toEqual({ ...truck, height: 4.1148, weight: 12, weightRating: 12 });
    expect(used({ type: 'van', topSpeed: '50 mph' })).toMatchObject({ height: 2.7, weight: 3.5, topSpeed: 80.4672 });
    expect([used({ height: 2.2 }).type, used(undefined)]).toEqual(['car', undefined]);
    expect(used(used('truck'))).toEqual(used('truck'));
  });

  test.each([
    [{ hieght: 4 }, /vehicle: Unknown field "hieght". Did you mean "height"/],
    [{ height: '4 t' }, /vehicle.height: Give a positive number of metres/],
    [{ weight: 40_000 }, /vehicle.weight: Give a positive number of tonnes/],
    [{ height: 0 }, /vehicle.height/],
    ['lorry', /no vehicle "lorry". Give one of: car, van, truck/],
    [{ type: 'constructor' }, /no vehicle "constructor"/],
    [null, /vehicle: Give a type or name/],
  ])('%j is refused', async (vehicle, message) => {
    expect(failureOf(await draw('a---b', 'ab'), 'ab', { vehicle }).message).toMatch(message);
  });

  test('may be named, and changed for one request', async () => {
    const map = await drawWithDetour({ maxweight: '20' });
    const router = openMap(map.report.path, { vehicles: { artic: { type: 'truck', height: 3.9 } } });
    const route = (vehicle) => router.route({ points: [map.places.a, map.places.d], vehicle });
    expect(route('artic')).toMatchObject({ distance: 0.8, vehicle: { type: 'truck', height: 3.9, weight: 40 } });
    expect(route({ type: 'artic', weight: 15 })).toMatchObject({ distance: 0.4, vehicle: { weightRating: 40 } });
    expect(() => openMap(map.report.path, { vehicles: { a: { type: 'b' } } })).toThrow(/^vehicles.a: /);
  });
});

describe('a truck', () => {
  const kmh = async (tags, vehicle, origin) => {
    const { distance, duration } = (await draw('a---b', { ab: tags }, { scale: 2500, origin })).route('ab', {
      vehicle,
    });
    return Math.round((3600 * distance) / duration);
  };

  test("keeps to its country's limit, its own signs and its top speed", async () => {
    const motorway = { highway: 'motorway', maxspeed: '130' };
    expect([await kmh(motorway, 'car'), await kmh(motorway, 'van'), await kmh(motorway, 'truck')]).toEqual([
      110, 110, 76,
    ]);
    expect([await kmh(motorway, 'truck', BRITAIN), await kmh(motorway, 'truck', USA)]).toEqual([85, 99]);
    expect(await kmh({ highway: 'primary', maxspeed: '100' }, 'truck')).toBe(57);
    expect(await kmh({ ...motorway, 'maxspeed:hgv': '60' }, 'truck')).toBe(57);
    expect(await kmh(motorway, { topSpeed: 45 })).toBe(45);
  });

  test('does not speed with live traffic, and is held up by it', async () => {
    const map = await draw('a---b', { ab: { highway: 'motorway' } }, { scale: 250 });
    for (const [speedKmh, expected] of [
      [150, 47.4],
      [36, 100],
    ]) {
      await map.router.speeds.set({ speeds: [{ way: map.wayId('ab'), speedKmh }] });
      expect(map.route('ab', { vehicle: 'truck' }).duration).toBe(expected);
    }
  });

  test('keeps off a small street that a van takes, and pays for that in cost only', async () => {
    const ways = { 'ab cd befc': { highway: 'secondary', maxspeed: '40' }, bc: { maxspeed: '50' } };
    const map = await draw('a---b-----------------c---d\n    e-----------------f', ways);
    expect(['van', 'truck'].map((vehicle) => map.path('ad', { vehicle }))).toEqual(['abcd', 'abefcd']);
    const small = (await draw('a---b', 'ab')).route('ab', { vehicle: 'truck' });
    expect(small.cost / 1000).toBeCloseTo(2 * small.duration, 0);
  });

  const BLOCK = `
    a---b-p-c
        |   |
        e---d`;

  test('drives on from a stop and round the block, where a van turns round', async () => {
    const map = await draw(BLOCK, 'ab bc cd de eb');
    expect(map.path('apa', { vehicle: 'van' })).toBe('abpba');
    expect(map.path('apa', { vehicle: 'truck' })).toMatch(/^ab(pcde|edcp)ba$/);
    expect(map.path('apa', { vehicle: 'truck', turnAtStops: true })).toBe('abpba');
  });

  test.each([
    [{ maxheight: '3' }, {}, 'abpa'],
    [{ toll: 'yes' }, { tolls: true }, 'apa'],
  ])('turns round where %j ahead makes a dead end', async (tags, avoid, path) => {
    const map = await draw('a-p-b---c', { ab: {}, bc: tags });
    expect(map.path('apa', { vehicle: 'truck', avoid })).toBe(path);
  });

  test('obeys turn rules for trucks, and not those that except it', async () => {
    const paths = async (rule) => {
      const map = await drawWithDetour({}, {}, { turns: [[rule, 'ab', 'b', 'bnc']] });
      return ['car', 'truck'].map((vehicle) => pathOf(map, vehicle));
    };
    expect(await paths({ 'restriction:hgv': 'no_straight_on' })).toEqual([DIRECT, DETOUR]);
    expect(await paths({ restriction: 'no_straight_on', except: 'psv;hgv' })).toEqual([DETOUR, DIRECT]);
    expect(pathOf(await drawWithDetour({ 'oneway:hgv': 'yes' }), 'truck', 'da')).toBe('dcfeba');
    expect(pathOf(await drawWithDetour({ ...ONEWAY, 'oneway:hgv': 'no' }), 'truck', 'da')).toBe('dcnba');
  });
});

test('a closure binds only the vehicles that it names, or that are over its limit', async () => {
  const map = await drawWithDetour({});
  const way = map.wayId('bnc');
  const paths = () => ['car', { type: 'van', height: 2.5 }, 'van', 'truck'].map((vehicle) => pathOf(map, vehicle));
  await map.closures.put('works', { way, vehicles: ['car', 'truck'] });
  expect(paths()).toEqual([DETOUR, DIRECT, DIRECT, DETOUR]);
  await map.closures.put('works', { way, maxHeight: 2.6, speedKmh: 20 });
  expect(paths()).toEqual([DIRECT, DIRECT, DETOUR, DETOUR]);
});
