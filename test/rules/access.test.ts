import { describe, expect, test } from 'vitest';
import { LOCAL_ZONE_PENALTY } from '../../engine/cost/cost-model.js';
import { draw } from '../support/draw.js';
import { DETOUR, DIRECT, drawWithDetour, passes } from '../support/detour.js';

describe('the most specific access key wins', () => {
  test.each([
    [{ access: 'no' }, 'neither'],
    [{ vehicle: 'no' }, 'neither'],
    [{ motor_vehicle: 'no' }, 'neither'],
    [{ motorcar: 'NO ' }, 'neither'],
    [{ access: 'no', vehicle: 'yes' }, 'both'],
    [{ vehicle: 'no', motor_vehicle: 'permissive' }, 'both'],
    [{ motor_vehicle: 'no', motorcar: 'designated' }, 'both'],
    [{ access: 'yes', motorcar: 'no' }, 'neither'],
    [{ access: 'no', hgv: 'yes', goods: 'yes' }, 'neither'],
    [{ hgv: 'no', goods: 'no' }, 'both'],
    [{ access: 'no', motorcar: 'unknown' }, 'neither'],
    [{ 'motor_vehicle:forward': 'no' }, 'backward'],
    [{ access: 'no', 'access:forward': 'yes' }, 'forward'],
    [{ 'vehicle:backward': 'no', motorcar: 'yes' }, 'both'],
    [{ motor_vehicle: 'agricultural;forestry' }, 'neither'],
    [{ motor_vehicle: 'agricultural; yes' }, 'both'],
    [{ highway: 'service', service: 'emergency_access' }, 'neither'],
    [{ highway: 'service', service: 'bus' }, 'neither'],
    [{ access: 'employees' }, 'neither'],
  ])('%j', async (tags, directions) => expect(await passes(tags)).toBe(directions));
});

describe.each(['destination', 'delivery', 'customers', 'private', 'agricultural;destination'])(
  'access=%s',
  (access) => {
    test('reaches and leaves a stop, and is never a short cut', async () => {
      const map = await drawWithDetour({ access });
      expect([map.path('ad'), map.path('ad', { optimize: 'distance' })]).toEqual([DETOUR, DETOUR]);
      expect([map.path('ap'), map.path('pd')]).toEqual(['abp', 'pncd']);
    });

    test('is no short cut from the junction at its mouth either', async () => {
      const map = await drawWithDetour({ access });
      expect(map.path('bc')).toBe('befc');
    });
  },
);

test('a local zone carries one penalty, in cost and not in duration', async () => {
  const picture = 'a---b---c---d-p-e';
  const open = await draw(picture, 'ab bc cd de');
  const zoned = await draw(picture, { ab: {}, bc: { access: 'destination' }, 'cd de': { access: 'private' } });
  expect(zoned.route('ap')).toMatchObject({
    duration: open.route('ap').duration,
    cost: open.route('ap').cost + LOCAL_ZONE_PENALTY,
  });
  expect(zoned.route('pa').cost).toBe(open.route('pa').cost);
});

test('a farm track reaches a stop, and is a short cut only where it is signed for cars', async () => {
  const map = await drawWithDetour({ highway: 'track' });
  expect([map.path('ad', { optimize: 'distance' }), map.path('ap')]).toEqual([DETOUR, 'abp']);
  expect(await passes({ highway: 'track', motor_vehicle: 'yes' })).toBe('both');
});

describe('one-way streets', () => {
  test.each([
    [{ oneway: 'yes' }, 'forward'],
    [{ oneway: 'true' }, 'forward'],
    [{ oneway: '1' }, 'forward'],
    [{ oneway: '-1' }, 'backward'],
    [{ oneway: 'no;yes' }, 'forward'],
    [{ oneway: '-1; yes' }, 'forward'],
    [{ 'oneway:motor_vehicle': 'yes' }, 'forward'],
    [{ oneway: 'yes', 'oneway:bicycle': 'no', 'oneway:hgv': 'no' }, 'forward'],
    [{ junction: 'roundabout' }, 'forward'],
    [{ junction: 'roundabout', oneway: 'no' }, 'both'],
    [{ highway: 'motorway' }, 'forward'],
    [{ highway: 'motorway_link' }, 'forward'],
    [{ highway: 'motorway', oneway: 'no' }, 'both'],
    [{ highway: 'motorway', oneway: '-1' }, 'backward'],
    [{ oneway: 'reversible' }, 'neither'],
    [{ oneway: 'alternating' }, 'both'],
  ])('%j', async (tags, directions) => expect(await passes(tags)).toBe(directions));
});

describe('ways that are not routed, and are counted in the report', () => {
  test.each([
    [{ highway: 'construction' }, 'notInUse'],
    [{ highway: 'proposed' }, 'notInUse'],
    [{ area: 'yes' }, 'areas'],
    [{ highway: 'footway' }, 'notForCars'],
    [{ highway: 'pedestrian', access: 'yes' }, 'notForCars'],
    [{ highway: 'constructor' }, 'notForCars'],
    [{ route: 'ferry', foot: 'yes', duration: '1' }, 'notForCars'],
    [{ route: 'ferry' }, 'notForCars'],
    [{ route: 'ferry', ferry: 'path', duration: '1' }, 'notForCars'],
    [{ route: 'ferry', motor_vehicle: 'no', duration: '1' }, 'noAccess'],
    [{ smoothness: 'impassable' }, 'impassable'],
    [{ oneway: 'reversible' }, 'reversible'],
  ])('%j', async (tags, reason) => {
    const map = await drawWithDetour(tags);
    expect([map.path('ad', { optimize: 'distance' }), map.skipped(reason)]).toEqual([DETOUR, 1]);
  });
});

describe('barriers', () => {
  test.each([
    { barrier: 'bollard' },
    { barrier: 'block' },
    { barrier: 'wall' },
    { barrier: 'yes' },
    { barrier: 'wall', access: 'private' },
    { barrier: 'bollard', access: 'yes' },
    { barrier: 'gate;bollard' },
    { barrier: 'gate', locked: 'yes' },
    { barrier: 'gate', locked: 'yes', access: 'private' },
    { barrier: 'lift_gate', access: 'no' },
    { barrier: 'gate', motor_vehicle: 'no' },
  ])('%j blocks passing, and either side is reached up to it', async (tags) => {
    const map = await drawWithDetour({}, { n: tags });
    expect(['ad', 'an', 'dn', 'na', 'nd', 'pq'].map((stops) => map.path(stops))).toEqual([
      DETOUR,
      'abn',
      'dcn',
      'nba',
      'ncd',
      'pbefcq',
    ]);
  });

  test('a bollard at a junction blocks every turn there', async () => {
    const picture = `
      a---b---c
          d`;
    const map = await draw(picture, 'abc bd', { nodes: { b: { barrier: 'bollard' } } });
    expect(['ac', 'ad', 'dc', 'db'].map((stops) => map.path(stops))).toEqual([
      'no_route',
      'no_route',
      'no_route',
      'db',
    ]);
  });

  test.each([
    { barrier: 'gate' },
    { barrier: 'lift_gate' },
    { barrier: 'toll_booth' },
    { barrier: 'cattle_grid' },
    { barrier: 'kerb' },
    { barrier: 'kissing_gate;gate' },
    { barrier: 'bollard', bollard: 'rising', access: 'yes' },
    { barrier: 'bollard', motor_vehicle: 'yes' },
    { highway: 'crossing', access: 'no' },
  ])('%j is passable', async (tags) => {
    expect((await drawWithDetour({}, { n: tags })).path('ad')).toBe(DIRECT);
  });

  test('a barrier may bind in one direction', async () => {
    expect(await passes({}, { n: { barrier: 'gate', 'access:forward': 'no' } })).toBe('backward');
    expect(await passes({}, { n: { 'maxheight:backward': '1.5' } })).toBe('forward');
  });

  test('a stop at a private gate is no way through it', async () => {
    const map = await drawWithDetour({}, { n: { barrier: 'gate', access: 'private' } });
    expect(map.path('anc')).toMatch(/^(abnbefc|abefcnc)$/);
  });

  test('a private gate is no short cut, but leads to a stop behind it', async () => {
    const gate = { barrier: 'gate', access: 'private' };
    expect((await drawWithDetour({}, { n: gate })).path('ad')).toBe(DETOUR);
    expect((await draw('a---b---c', 'abc', { nodes: { b: gate } })).path('ac')).toBe('abc');
  });
});

describe('ferries', () => {
  const picture = `
    a---b-----------c
        d`;

  test.each(['01:00', '1:00:00', '60', 'PT1H', '1h', '0h 60 minutes'])(
    'duration=%s is shared by length, however slow',
    async (duration) => {
      const map = await draw(picture, { abc: { route: 'ferry', motorcar: 'yes', duration }, bd: {} });
      expect(['ac', 'ab', 'bc'].map((stops) => Math.round(map.route(stops).duration))).toEqual([3600, 900, 2700]);
    },
  );

  test('the duration of a whole crossing is not spent on the part that the extract holds', async () => {
    const map = await draw(picture, { abc: { route: 'ferry', duration: '01:00' } }, { missing: 'c' });
    expect(map.route('ab').duration).toBe(36);
  });
});
