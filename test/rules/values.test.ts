import { describe, expect, test } from 'vitest';
import { drawWithDetour, passes } from '../support/detour.js';
import { BRITAIN, draw, USA } from '../support/draw.js';

const drawRoad = (tags, options) => draw('a---------b', { ab: tags }, { scale: 1000, ...options });
const storedRoad = async (tags, options) => (await drawRoad(tags, options)).facts().roadFacts[0];
const stored = async (tags) => (await storedRoad(tags)).directions[0];

async function kmh(tags, stops = 'ab', options) {
  const { distance, duration } = (await drawRoad({ highway: 'primary', ...tags }, options)).route(stops);
  return (distance / duration) * 3600;
}

describe('maxspeed', () => {
  test.each([
    ['50', 50],
    ['50 km/h', 50],
    ['60 mph', 96.56],
    ['60MPH', 96.56],
    ['DE:urban', 50],
    ['DE:rural', 100],
    ['DE:zone30', 30],
    ['GB:nsl_single', 96.56],
    ['30;50', 30],
    ['walk', 7],
  ])('%s gives a realistic share of %d km/h', async (maxspeed, limit) => {
    expect((await stored({ maxspeed })).speedLimit.car.value).toBeCloseTo(limit, 1);
    expect((await kmh({ maxspeed })) / limit).toBeCloseTo(0.82, 2);
  });

  test.each(['fast', '0', '-30', '5000', 'signals', ''])('%j falls back to the road class', async (maxspeed) => {
    expect(await kmh({ maxspeed })).toBe(await kmh({}));
  });

  test('1 is slow, but not impassable', async () => expect(await kmh({ maxspeed: '1' })).toBeCloseTo(1));

  test('none on a motorway is no slower than 120', async () => {
    expect(await kmh({ highway: 'motorway', maxspeed: 'none' })).toBeGreaterThanOrEqual(120);
  });

  test('a direction may have its own', async () => {
    const tags = { maxspeed: '80', 'maxspeed:forward': '40' };
    expect((await kmh(tags, 'ba')) / (await kmh(tags, 'ab'))).toBeCloseTo(2);
  });

  test(':hgv is kept for trucks, and does not slow a car', async () => {
    const { speedLimit } = await stored({ maxspeed: '80', 'maxspeed:hgv': '60' });
    expect(speedLimit).toEqual({ car: { value: 80 }, van: { value: 80 }, truck: { value: 60 } });
  });

  test('a zone tag stands in for a missing limit', async () => {
    expect(await kmh({ 'maxspeed:type': 'DE:urban' })).toBe(await kmh({ maxspeed: '50' }));
  });

  test('the default depends on the country', async () => {
    const motorway = { highway: 'motorway' };
    expect(await kmh(motorway, 'ab', { origin: USA })).toBeLessThan(await kmh(motorway));
  });

  test.each([{ surface: 'gravel' }, { surface: 'sett' }, { smoothness: 'very_bad' }])('%j is slower', async (tags) => {
    expect(await kmh({ maxspeed: '30', ...tags })).toBeLessThan(0.9 * (await kmh({ maxspeed: '30' })));
  });
});

describe('size limits', () => {
  test.each([
    ['maxheight', '3.5', 'height', 3.5],
    ['maxheight', '3,5', 'height', 3.5],
    ['maxheight', '3.5 m', 'height', 3.5],
    ['maxheight:physical', `12'6"`, 'height', 3.81],
    ['maxheight', '12 ft 6 in', 'height', 3.81],
    ['maxwidth', "7'", 'width', 2.1336],
    ['maxlength', '12;10', 'length', 10],
    ['maxweight', '7.5 t', 'weight', 7.5],
    ['maxweight', '3500 kg', 'weight', 3.5],
    ['maxweight:hgv', '10 st', 'weight', 9.0718474],
    ['maxweightrating', '8000 lbs', 'weightRating', 3.62873896],
    ['maxaxleload', '8,000 lbs', 'axleLoad', 3.62873896],
  ])('%s=%s is read in its unit, unrounded', async (tag, text, dimension, value) => {
    const [limit] = (await stored({ [tag]: text })).limits;
    expect(limit).toMatchObject({ tag, dimension, value: expect.closeTo(value, 9) });
  });

  test.each(['default', 'none'])('%s sets no limit', async (maxheight) => {
    expect((await stored({ maxheight })).limits).toBeUndefined();
  });

  test.each(['below_default', 'low', '350'])('%s is kept as unknown, and lets a car by', async (maxheight) => {
    expect((await stored({ maxheight })).limits[0].value).toBe('unknown');
    expect(await passes({ maxheight })).toBe('both');
  });

  test.each([
    [{ maxheight: '1.7' }, 'both'],
    [{ maxheight: '1.69' }, 'neither'],
    [{ maxheight: '3', 'maxheight:physical': '1.6' }, 'neither'],
    [{ maxwidth: `6'3"` }, 'both'],
    [{ maxwidth: `6'2"` }, 'neither'],
    [{ maxlength: '4.5' }, 'neither'],
    [{ maxweight: '2000 kg' }, 'both'],
    [{ 'maxweight:forward': '1.5' }, 'backward'],
    [{ 'maxweight:hgv': '1.5' }, 'both'],
    [{ 'maxweight:motorcar': '1.5 tons' }, 'neither'],
  ])('a car is 1.7 by 1.9 by 4.8 m and 2 t: %j', async (tags, directions) =>
    expect(await passes(tags)).toBe(directions),
  );

  test('a limit on a node binds as on a way', async () => {
    expect(await passes({}, { n: { barrier: 'height_restrictor', maxheight: '1.6' } })).toBe('neither');
    expect(await passes({}, { n: { barrier: 'height_restrictor', maxheight: '2' } })).toBe('both');
    expect(await passes({}, { n: { maxwidth: '1.5' } })).toBe('neither');
  });

  test('a limit that is lifted for access lets a car reach a stop', async () => {
    const map = await drawWithDetour({ maxweight: '1.5', 'maxweight:conditional': 'none @ (destination; delivery)' });
    expect([map.path('ad'), map.path('ap')]).toEqual(['abefcd', 'abp']);
  });
});

test('hazmat rules are kept, and do not bind a car', async () => {
  const tags = { hazmat: 'no', 'hazmat:water': 'destination', 'hazmat:E': 'no' };
  expect((await stored(tags)).hazmat).toEqual({ any: { value: 'no' }, water: { value: 'local' }, E: { value: 'no' } });
  expect(await passes(tags)).toBe('both');
});

test('access is kept for each vehicle', async () => {
  const { access } = await stored({ motor_vehicle: 'no', goods: 'delivery', hgv: 'yes' });
  expect(access).toEqual({ car: { value: 'no' }, van: { value: 'local' }, truck: { value: 'yes' } });
});

test('a road keeps its country, driving side, time zone and kind', async () => {
  expect(
    await storedRoad({ toll: 'yes', 'toll:motorcar': 'no', 'toll:hgv': 'yes', surface: 'gravel' }, { origin: BRITAIN }),
  ).toMatchObject({
    country: 'GB',
    drivesOnLeft: true,
    timeZone: 'Europe/London',
    toll: ['truck'],
    unpaved: true,
  });
});

describe('conditional rules are kept', () => {
  const weekdays = [0, 1, 2, 3, 4];

  test.each([
    [
      'Mo-Fr 07:00-09:00,16:00-18:00',
      {
        periods: [
          {
            weekdays,
            minutes: [
              [420, 540],
              [960, 1080],
            ],
          },
        ],
      },
    ],
    ['(22:00-6:00)', { periods: [{ minutes: [[1320, 1800]] }] }],
    ['(Sa-Mo)', { periods: [{ weekdays: [5, 6, 0] }] }],
    [
      '(Mo - Fr 07:00 - 09:00; PH off)',
      {
        periods: [
          { weekdays, minutes: [[420, 540]] },
          { holidays: ['public'], off: true },
        ],
      },
    ],
    [
      '(Sa 10:00-12:00, Su 11:00-12:00)',
      {
        periods: [
          { weekdays: [5], minutes: [[600, 720]] },
          { adds: true, weekdays: [6], minutes: [[660, 720]] },
        ],
      },
    ],
    ['(Nov-Mar)', { periods: [{ dates: [[1101, 331]] }] }],
    ['(Dec 24-26 08:00-12:00)', { periods: [{ dates: [[1224, 1226]], minutes: [[480, 720]] }] }],
    ['(2027 Apr 25 - 2027 Sep 26)', { periods: [{ dates: [[20270425, 20270926]] }] }],
    [
      '(7:30-19:00 AND weight>7.5)',
      { periods: [{ minutes: [[450, 1140]] }], sizes: [{ dimension: 'weight', is: '>', value: 7.5 }] },
    ],
    ['(15 Mar - 30 Sep)', { periods: [{ dates: [[315, 930]] }] }],
    ['wet', { circumstances: ['weather'] }],
    ['(sunset-sunrise)', { unread: true }],
  ])('no @ %s', async (condition, when) => {
    const map = await drawRoad({ 'motor_vehicle:conditional': `no @ ${condition}` });
    const { timed } = map.facts().roadFacts[0].directions[0].access.car;
    expect(timed).toEqual([{ value: 'no', when: { text: condition.replace(/[()]/g, ''), ...when } }]);
    expect(map.skipped('unreadConditions')).toBe(when.unread ? 1 : 0);
  });

  test('on speed, one-way and turns, several to a tag', async () => {
    const tags = { oneway: 'yes', 'oneway:conditional': 'no @ Su', 'maxspeed:conditional': '30 @ (Sa;Su); 20 @ wet' };
    const { directions } = await storedRoad(tags);
    expect(directions[0].speedLimit.car.timed).toMatchObject([{ value: 30, when: { text: 'Sa;Su' } }, { value: 20 }]);
    expect(directions[1].flows.car).toMatchObject({ value: false, timed: [{ value: true }] });

    const turns = [[{ 'restriction:conditional': 'no_straight_on @ (Mo-Fr)' }, 'ab', 'b', 'bc']];
    const { turnFacts } = (await draw('a---b---c', 'ab bc', { turns })).facts();
    expect(turnFacts.flatMap(({ bans = [] }) => bans)).toMatchObject([{ when: { periods: [{ weekdays }] } }]);
  });

  test('with a list of values after a bracketed condition', async () => {
    const { access } = await stored({ 'access:conditional': 'no @ (Sa; Su); delivery;destination @ (Mo)' });
    expect(access.car.timed).toMatchObject([
      { value: 'no', when: { text: 'Sa; Su' } },
      { value: 'local', when: { text: 'Mo' } },
    ]);
  });

  test('with a road that only ever opens by one', async () => {
    const map = await drawRoad({ access: 'no', 'access:conditional': 'yes @ (06:00-11:00)' });
    expect(map.report.kept.ways).toBe(1);
  });
});
