import { describe, expect, test } from 'vitest';
import { BRITAIN, draw, GERMANY, ONEWAY } from '../support/draw.js';

const CROSS = `
      n
      |
  w---x---e
      |
      s`;
const ARMS = 'wx xe nx xs';
const drawCross = (turns, ways = ARMS) => draw(CROSS, ways, { turns });
/** The arms that can be taken straight from an arm, with no turning round elsewhere. */
const exits = (map, from = 'w') => [...'nesw'].filter((to) => map.path(from + to) === `${from}x${to}`).join('');

describe('via a node', () => {
  test('no_* forbids one turn, from one road', async () => {
    const map = await drawCross([['no_left_turn', 'wx', 'x', 'nx']]);
    expect([exits(map), exits(map, 'n'), exits(map, 'e')]).toEqual(['es', 'esw', 'nsw']);
  });

  test('only_* forbids the other turns and the U-turn', async () => {
    const map = await drawCross([['only_straight_on', 'wx', 'x', 'xe']]);
    expect(exits(map)).toBe('e');
    expect(map.path('wxw', { turnAtStops: false })).toBe('wxexw');
    expect((await drawCross([])).path('wxw', { turnAtStops: false })).toBe('wxw');
  });

  test('no_u_turn is obeyed', async () => {
    const map = await drawCross([['no_u_turn', 'wx', 'x', 'wx']]);
    expect(map.path('wxw', { turnAtStops: false })).toMatch(/^wx[nes]xw$/);
  });

  test('no_entry binds every from, and no_exit every to', async () => {
    const entry = await drawCross([['no_entry', 'wx xs', 'x', 'nx']]);
    expect([exits(entry, 'w'), exits(entry, 's'), exits(entry, 'e')]).toEqual(['es', 'ew', 'nsw']);
    expect(exits(await drawCross([['no_exit', 'wx', 'x', 'nx xe']]))).toBe('s');
  });

  test('two turns in one relation, each with its via node, are both forbidden', async () => {
    const picture = `
      a>>>b>>>c
      f<<<e<<<d`;
    const turns = [['no_right_turn', 'ab de', 'b e', 'be']];
    const map = await draw(picture, { 'ab bc de ef': ONEWAY, be: {} }, { turns });
    expect(['af', 'dc', 'ac'].map((stops) => map.path(stops))).toEqual(['no_route', 'no_route', 'abc']);
  });

  test('ways that run through the via are read by the sign', async () => {
    const map = await drawCross([['no_left_turn', 'wx', 'x', 'nxs']], 'wx xe nxs');
    expect(exits(map)).toBe('es');
  });

  test.each([
    [{ restriction: 'no_left_turn', except: 'psv;hgv' }, 'es', ['car', 'van']],
    [{ 'restriction:hgv': 'no_left_turn' }, 'nes', ['truck']],
    [{ type: 'restriction:hgv', restriction: 'no_left_turn' }, 'nes', ['truck']],
    [{ restriction: 'no_left_turn', except: 'bicycle; motorcar' }, 'nes', ['truck']],
    [{ restriction: 'no_left_turn;no_u_turn' }, 'es', undefined],
    [{ 'restriction:bus': 'no_left_turn' }, 'nes', undefined],
    [{ restriction: 'no_left_turn_on_red' }, 'nes', undefined],
  ])('%j binds only some vehicles', async (tags, carExits, vehicles) => {
    const map = await drawCross([[tags, 'wx', 'x', 'nx']]);
    expect(exits(map)).toBe(carExits);
    expect(map.facts().turnFacts.find(({ bans }) => bans)?.bans[0].vehicles).toEqual(vehicles);
  });
});

describe('a broken rule is skipped and counted, and seals nothing', () => {
  test.each([
    [['only_left_turn', 'wx', 'x', 'zz'], 'restrictionMemberMissing'],
    [['only_left_turn', 'wx', '', 'nx'], 'restrictionMemberMissing'],
    [['only_left_turn', 'wx', 'zz', 'nx'], 'restrictionMemberMissing'],
    [['only_left_turn', 'wx', 'e', 'nx'], 'restrictionDisconnected'],
    [['only_left_turn', 'wx', 'w', 'nx'], 'restrictionDisconnected'],
    [['only_straight_on', 'wx', 'x', 'wx'], 'restrictionAmbiguous'],
  ])('%j', async (rule, reason) => {
    const map = await drawCross([rule]);
    expect([exits(map), map.skipped(reason), map.report.kept.restrictions]).toEqual(['nes', 1, 0]);
  });

  test('a forced turn the wrong way up a one-way street', async () => {
    const map = await drawCross([['only_left_turn', 'wx', 'x', 'nx']], { 'wx xe xs': {}, nx: ONEWAY });
    expect([exits(map), map.skipped('restrictionDisconnected')]).toEqual(['es', 1]);
  });

  test('a forced turn onto a road for trucks only binds trucks only', async () => {
    const map = await drawCross([['only_left_turn', 'wx', 'x', 'nx']], {
      'wx xe xs': {},
      nx: { motorcar: 'no', hgv: 'yes' },
    });
    expect([map.path('we'), map.path('ws')]).toEqual(['wxe', 'wxs']);
  });

  test('two forced turns from one road allow both', async () => {
    const map = await drawCross([
      ['only_left_turn', 'wx', 'x', 'nx'],
      ['only_straight_on', 'wx', 'x', 'xe'],
    ]);
    expect(exits(map)).toBe('ne');
  });
});

describe('via ways', () => {
  const picture = `
    a>>>b>p>c>q>d>>>e
        g   h   i`;
  const ways = { 'ab bc cd de gb ch di': ONEWAY };
  const reaches = (map, trips) =>
    trips
      .split(' ')
      .filter((stops) => map.path(stops) !== 'no_route')
      .join(' ');

  test.each(['bc cd', 'cd bc', 'b bc cd d'])('no_* forbids the whole sequence and no part of it: %s', async (via) => {
    const map = await draw(picture, ways, { turns: [['no_straight_on', 'ab', via, 'de']] });
    expect(reaches(map, 'ae ge ah ai pe be ap aq ad')).toBe('ge ah ai pe be ap aq ad');
  });

  test('only_* forces the whole sequence, for traffic from its start', async () => {
    const map = await draw(picture, ways, { turns: [['only_straight_on', 'ab', 'bc cd', 'de']] });
    expect(reaches(map, 'ae ah ai gh gi ph ap aq')).toBe('ae gh gi ph ap aq');
  });

  test('a via way of several roads counts whole', async () => {
    const map = await draw(
      picture,
      { 'ab bcd de gb ch di': ONEWAY },
      { turns: [['no_straight_on', 'ab', 'bcd', 'de']] },
    );
    expect(reaches(map, 'ae ge ah ai')).toBe('ge ah ai');
  });

  test('overlapping rules both hold', async () => {
    const loop = `
      a>>>b>>>c>>>d>>>e
              f`;
    const turns = [
      ['no_straight_on', 'ab', 'bc cd', 'de'],
      ['no_right_turn', 'bc', 'cd', 'df'],
    ];
    const map = await draw(loop, { 'ab bc cd de df fb': ONEWAY }, { turns });
    expect(reaches(map, 'ae bf be cf')).toBe('be cf');
  });
});

describe('U-turns', () => {
  const picture = `
        n
    w---x---a---b---c-------d
                    e`;
  const turns = [['no_left_turn', 'wx', 'x', 'xn']];

  test('a forbidden turn is not dodged at a split of a way or at a signal, but where three roads meet', async () => {
    const map = await draw(picture, 'wx xn xa abc cd ce', { turns, nodes: { b: { highway: 'traffic_signals' } } });
    expect([map.path('wn'), map.path('wn', { optimize: 'distance' })]).toEqual(['wxabcbaxn', 'wxabcbaxn']);
  });

  test.each([
    ['the end of the road', { 'wx xn xa': {} }, {}],
    ['a bollard', { 'wx xn xa ab': {} }, { a: { barrier: 'bollard' } }],
    ['a one-way street that comes the other way', { 'wx xn xa': {}, ba: ONEWAY }, {}],
    ['a low bridge', { 'wx xn xa': {}, ab: { maxheight: '1.5' } }, {}],
    ['a private drive', { 'wx xn xa': {}, ab: { access: 'private' } }, {}],
  ])('%s is a dead end, where a car may turn', async (_, ways, nodes) => {
    expect((await draw(picture, ways, { turns, nodes })).path('wn')).toBe('wxaxn');
  });

  test('a bridge too low for trucks is no dead end for a car', async () => {
    const map = await draw(picture, { 'wx xn xa': {}, ab: { maxheight: '3' } }, { turns });
    expect(map.path('wn')).toBe('wxabaxn');
  });

  test.each([
    { 'wx xn xa abc cd': {}, ce: { motorcar: 'no', hgv: 'yes' } },
    { 'wx xn xa ce': {}, 'abc cd': { highway: 'motorway', oneway: 'no' } },
  ])('a road that cars may not use, or a motorway, makes no room to turn: %j', async (ways) => {
    expect((await draw(picture, ways, { turns })).path('wn')).toMatch(/^wxabc[de]cbaxn$/);
  });

  test('a U-turn is costly', async () => {
    const map = await draw(picture, 'wx xn xa', { turns });
    const driving = map.route('wa').duration + map.route('an').duration;
    expect(map.route('wn').duration - driving).toBeGreaterThanOrEqual(30);
  });
});

describe('turn delays', () => {
  const star = `
    A   L B
    w---x---S
    C   R D`;
  const delays = async (options, ways = 'wx xA xL xB xS xC xR xD') => {
    const map = await draw(star, ways, options);
    return (to, from = 'w') => map.route(from + to).cost - map.route(`${from}x`).cost - map.route(`x${to}`).cost;
  };

  test('grow with the angle', async () => {
    const delay = await delays({});
    for (const side of ['SBLA', 'SDRC']) {
      const values = [...side].map((to) => delay(to));
      expect(values[0]).toBe(0);
      values.slice(1).forEach((value, index) => expect(value).toBeGreaterThan(values[index]));
    }
  });

  test("are longer across oncoming traffic, by the country's driving side", async () => {
    const [right, left] = [await delays({ origin: GERMANY }), await delays({ origin: BRITAIN })];
    expect(right('L')).toBeGreaterThan(right('R'));
    expect([left('R'), left('L')]).toEqual([right('L'), right('R')]);
  });

  test('do not arise where a way is merely split', async () => {
    expect((await delays({}, 'wx xL'))('L')).toBe(0);
  });

  test('include signals, in the direction that they face', async () => {
    const both = await delays({ nodes: { x: { highway: 'traffic_signals' } } }, 'wxS');
    const forward = await delays(
      { nodes: { x: { highway: 'traffic_signals', 'traffic_signals:direction': 'forward' } } },
      'wxS',
    );
    expect([both('S'), both('w', 'S'), forward('S'), forward('w', 'S')]).toEqual([3000, 3000, 3000, 0]);
  });
});
