import { describe, expect, test } from 'vitest';
import { DETOUR, DIRECT, drawWithDetour } from '../support/detour.js';
import { BRITAIN, draw, failureOf, ONEWAY, USA } from '../support/draw.js';

// 1 March 2027 is a Monday.
const at = (time) => ({ departAt: time.includes('T') ? time : `2027-03-${time.replace(' ', 'T')}` });

describe('a timed ban', () => {
  test.each([
    ['Mo-Fr 07:00-09:00', ['01 07:00', '05 08:59'], ['01 06:58', '01 09:00', '06 08:00']],
    ['22:00-06:00', ['01 23:00', '02 05:00'], ['01 21:00', '02 06:00']],
    ['Fr 22:00-06:00', ['05 22:00', '06 05:00'], ['05 05:00', '06 23:00']],
    ['Sa-Mo', ['06 00:00', '07 12:00', '01 23:00'], ['02 00:00', '05 23:00']],
    ['07:00-09:00; 16:00-18:00', ['01 08:00', '01 17:00'], ['01 12:00']],
    ['Mo-Sa 06:00-11:00; Sa 06:00-09:00', ['05 10:00', '06 08:00'], ['06 10:00']],
    ['Mo-Fr 08:00-18:00; We off', ['02 12:00'], ['03 12:00']],
    ['08:00-18:00; 12:00-13:00 off', ['01 11:00', '01 13:00'], ['01 12:30']],
    ['Nov-Feb', ['2027-02-28T12:00', '2027-11-01T00:00'], ['01 00:00', '2027-10-31T23:00']],
    ['2027 Apr 25 - 2027 Sep 26', ['2027-09-26T23:00'], ['2027-09-27T00:00', '2028-06-01T12:00', '01 12:00']],
    ['07:00-09:00', ['2027-03-27T06:00Z', '2027-03-28T05:00Z'], ['2027-03-27T05:00Z', '2027-03-28T07:00Z']],
    ['Mo-Fr 07:00-09:00; PH off', ['01 08:00'], ['01 10:00', '07 08:00']],
    ['sunset-sunrise', ['01 12:00'], []],
    ['wet', [], ['01 12:00']],
  ])('no @ %s holds at %j and not at %j', async (condition, shut, open) => {
    const map = await drawWithDetour({ 'motor_vehicle:conditional': `no @ (${condition})` });
    expect(shut.map((time) => map.path('ad', at(time)))).toEqual(shut.map(() => DETOUR));
    expect(open.map((time) => map.path('ad', at(time)))).toEqual(open.map(() => DIRECT));
  });

  test.each([
    [BRITAIN, '2027-03-01T08:00Z'],
    [USA, '2027-03-01T14:00Z'],
  ])("is judged in the road's own time zone", async (origin, shut) => {
    const map = await drawWithDetour({ 'access:conditional': 'no @ (08:00-09:00)' }, {}, { origin });
    expect([shut, '2027-03-01T07:00Z'].map((time) => map.path('ad', at(time)))).toEqual([DETOUR, DIRECT]);
  });

  test('is judged when the vehicle gets there, time at stops included', async () => {
    const map = await drawWithDetour({ 'access:conditional': 'no @ (08:00-09:00)' });
    // It takes 14.4 s to get to b.
    const paths = ['07:59:45', '07:59:46', '08:59:45', '08:59:46'].map((time) => map.path('ad', at(`01 ${time}`)));
    expect(paths).toEqual([DIRECT, DETOUR, DETOUR, DIRECT]);
    const points = [map.places.a, { ...map.places.b, stopSeconds: 1800 }, map.places.d];
    expect(['07:00', '07:45'].map((time) => map.route('', { points, ...at(`01 ${time}`) }).distance)).toEqual([
      0.4, 0.8,
    ]);
  });

  test.each(['sunset-sunrise', 'Mo-Fr; PH off', 'PH'])(
    'no @ %s, which may or may not hold, lets a stop be reached',
    async (text) => {
      const map = await drawWithDetour({ 'access:conditional': `no @ (${text})` });
      expect(map.route('an', at('01 12:00'))).toMatchObject({ distance: 0.2, notices: [] });
    },
  );

  test('is named where it blocks, diverts or moves a stop', async () => {
    const tags = { 'access:conditional': 'no @ (Mo-Fr 07:00-09:00)' };
    const cause = { kind: 'timed', rule: 'access', during: 'Mo-Fr 07:00-09:00' };
    const street = await draw('a---b-p-c---d', { 'ab cd': {}, bc: tags });
    const { message, details } = failureOf(street, 'ad', at('01 08:00'));
    expect(details.blockedBy).toMatchObject([{ ...cause, way: street.wayId('bc') }]);
    expect(message).toMatch(/the ban on bc \(way \d\) during Mo-Fr 07:00-09:00\. Try another time/);
    expect(street.route('ap', at('01 08:00'))).toMatchObject({
      distance: 0.1,
      notices: [{ point: 1, causes: [cause] }],
    });
    expect(street.route('ap', at('01 10:00'))).toMatchObject({ distance: 0.15, notices: [] });
    const { notices } = (await drawWithDetour(tags)).route('ad', { ...at('01 08:00'), explain: true });
    expect(notices).toMatchObject([{ code: 'diverted', causes: [cause] }]);
  });
});

test('a pedestrian street takes deliveries in its hours, and never through traffic', async () => {
  const map = await drawWithDetour({ highway: 'pedestrian', 'motor_vehicle:conditional': 'delivery @ (06:00-11:00)' });
  expect(['an', 'ad'].map((stops) => map.path(stops, at('01 08:00')))).toEqual(['abn', DETOUR]);
  expect(map.route('an', at('01 12:00')).notices).toMatchObject([{ causes: [{ except: '06:00-11:00' }] }]);
});

test('a one-way street may be timed, and is never driven against on a guess', async () => {
  const paths = async (tags) => {
    const map = await drawWithDetour(tags);
    return ['01 08:00', '01 12:00'].map((time) => ['ad', 'da'].map((stops) => map.path(stops, at(time)).includes('n')));
  };
  const [forward, backward, both] = [
    [true, false],
    [false, true],
    [true, true],
  ];
  expect(await paths({ 'oneway:conditional': 'yes @ (07:00-09:00)' })).toEqual([forward, both]);
  expect(await paths({ ...ONEWAY, 'oneway:conditional': '-1 @ (07:00-09:00)' })).toEqual([backward, forward]);
  const unsure = await draw('a-p-b', { ab: { ...ONEWAY, 'oneway:conditional': 'no @ (PH; Su)' } });
  expect(['01 08:00', '07 08:00'].map((time) => unsure.path('bp', at(time)))).toEqual(['no_route', 'bp']);
});

test('a speed limit may be timed', async () => {
  const map = await draw('a---b', {
    ab: { highway: 'primary', maxspeed: '60', 'maxspeed:conditional': '30 @ (22:00-06:00); 10 @ wet' },
  });
  expect(['01 12:00', '01 23:00'].map((time) => map.route('ab', at(time)).duration)).toEqual([7.3, 14.6]);
});

test.each([
  [{ 'restriction:conditional': 'no_straight_on @ (Mo-Fr 07:00-18:00)' }, [DETOUR, DIRECT]],
  [{ restriction: 'no_straight_on', 'restriction:conditional': 'none @ (Mo-Fr 07:00-18:00)' }, [DIRECT, DETOUR]],
  [{ restriction: 'no_straight_on', day_on: 'Mo', day_off: 'Fr', hour_on: '7', hour_off: '18' }, [DETOUR, DIRECT]],
])('a turn rule may be timed: %j', async (rule, paths) => {
  const map = await drawWithDetour({}, {}, { turns: [[rule, 'ab', 'b', 'bnc']] });
  expect(['01 08:00', '01 19:00'].map((time) => map.path('ad', at(time)))).toEqual(paths);
});

test('a gate and a limit may be timed', async () => {
  const gate = await drawWithDetour({}, { n: { barrier: 'gate', 'access:conditional': 'no @ (20:00-06:00)' } });
  const limit = await drawWithDetour({ 'maxweight:conditional': '3.5 @ (20:00-06:00)' });
  for (const map of [gate, limit]) {
    const paths = ['01 12:00', '01 21:00'].map((time) => map.path('ad', { ...at(time), vehicle: 'truck' }));
    expect(paths).toEqual([DIRECT, DETOUR]);
  }
});

describe('a stop', () => {
  const LOOP = `
    a-------b-------c
            |   n   |
    e---s---d-------f`;
  const drawLoop = (options) => draw(LOOP, 'ab bc cf fd db de', options);
  const beside = ({ lat, lon }, metersNorth) => ({ lat: lat + metersNorth / 111_195, lon });

  test("has its arrival and departure in the place's own time", async () => {
    const map = await draw('a---b---c', 'ab bc');
    const points = [map.places.a, { ...map.places.b, stopSeconds: 600 }, { ...map.places.c, stopSeconds: 60 }];
    const route = map.route('', { points, departAt: '2027-03-28T00:55:00Z' });
    expect(route.duration).toBe(28.8);
    expect(route.points.map(({ arriveAt, departAt }) => [arriveAt, departAt])).toEqual([
      [undefined, '2027-03-28T01:55:00+01:00'],
      ['2027-03-28T01:55:14+01:00', '2027-03-28T03:05:14+02:00'],
      ['2027-03-28T03:05:29+02:00', undefined],
    ]);
  });

  test('is left and reached on its heading', async () => {
    const map = await drawLoop();
    const { a, c, e, s } = map.places;
    const path = (...points) => map.path('', { points });
    expect([path(s, a), path({ ...s, heading: 90 }, a), path({ ...s, heading: 270 }, a)]).toEqual([
      'sdba',
      'sdba',
      'sedba',
    ]);
    expect([path(a, { ...s, heading: 270 }), path(a, { ...s, heading: 90 })]).toEqual(['abds', 'abdes']);
    expect(path(a, { ...s, heading: 270 }, c)).toMatch(/^abdsed/);
    expect(map.route('', { points: [{ ...s, heading: 0 }, e] }).notices).toMatchObject([
      { code: 'heading_ignored', point: 0 },
    ]);
  });

  test('takes the carriageway that its heading fits, though the other is nearer', async () => {
    const map = await draw('a---p---b\n\nc-------d', { 'ab dc': ONEWAY, 'bd ca': {} }, { scale: 5 });
    const nameFor = (heading) => map.route('', { points: [{ ...map.places.p, heading }, map.places.c] }).points[0].name;
    expect([90, 270].map(nameFor)).toEqual(['ab', 'dc']);
  });

  test.each([
    [undefined, [300 + 100, 300 + 300]],
    [BRITAIN, [300 + 300, 300 + 100]],
  ])('is reached on its kerb side, by the side that the country drives on', async (origin, meters) => {
    const map = await drawLoop({ origin });
    const to = (metersNorth) =>
      map.meters('', { points: [map.places.a, { ...beside(map.places.s, metersNorth), kerbside: true }] });
    expect([to(8), to(-8), to(0)]).toEqual([...meters, 400]);
  });

  test('on a one-way street has a kerb on both sides', async () => {
    const map = await draw('a---p---b', { ab: ONEWAY });
    for (const side of [8, -8])
      expect(map.meters('', { points: [map.places.a, { ...beside(map.places.p, side), kerbside: true }] })).toBe(100);
  });
});
