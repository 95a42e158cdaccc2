import { expect, test } from 'vitest';
import { draw, ONEWAY } from '../support/draw.js';

test('no road is invented across nodes that the extract cut off', async () => {
  const map = await draw('x---a---b---y---c---d', 'xabycd xy', { missing: 'xy' });
  expect(['ab', 'cd', 'bc'].map((stops) => map.path(stops))).toEqual(['ab', 'cd', 'no_route']);
  expect([map.skipped('cutByExtract'), map.skipped('outsideExtract')]).toEqual([1, 1]);
});

test.each([2 ** 34 + 1, 2 ** 50, -500, -(2 ** 40)])('ids from %d come back unchanged', async (firstId) => {
  const map = await draw('a---b---c', 'ab bc', { firstId, turns: [['no_straight_on', 'bc', 'b', 'ab']] });
  expect(map.route('ac').ways).toEqual([firstId, firstId + 1]);
  expect(map.path('ca')).toBe('no_route');
  expect(map.router.nearest({ point: map.places.c }).results[0]).toMatchObject({
    way: firstId + 1,
    node: map.nodeId('c'),
  });
});

test('a way that loops back on itself is taken by the shorter side', async () => {
  const map = await draw(
    `
    a---b-----c
        d`,
    'abcdb',
  );
  expect([map.path('ad'), map.path('ac'), map.path('dc')]).toEqual(['abd', 'abc', 'dc']);
});

test('a spur within a way is skipped, and a repeated node is harmless', async () => {
  const map = await draw(
    `
    e---f---h
        g`,
    'eefgfh',
  );
  expect([map.path('eh'), map.path('eg')]).toEqual(['efh', 'efg']);
});

test('a closed ring is crossed at its seam, by the shorter side', async () => {
  const picture = `
    a---b
    d---c`;
  expect((await draw(picture, 'abcda')).path('bd', { optimize: 'distance' })).toMatch(/^b[ac]d$/);
  expect((await draw(picture, 'abcda')).path('da')).toBe('da');
  expect((await draw(picture, { abcda: ONEWAY })).path('cb')).toBe('cdab');
});

test.each(['abc adc', 'adc abc'])('of two roads between the same junctions, the shorter is taken: %s', async (ways) => {
  const map = await draw(
    `
    a-b-c
      d`,
    ways,
  );
  expect(map.path('ac')).toBe('abc');
});

test.each(['abBc', 'ab bB Bc', 'ab Bc', 'abB bd Bc', 'ab bd Bc', 'abd Bc', 'Bc abd'])(
  'two nodes at one position are connected: %s',
  async (ways) => {
    const picture = `
    a---b---c
        d`;
    const plain = await draw(picture, 'abc');
    const map = await draw(picture, ways, { at: { B: plain.places.b } });
    expect([map.path('ac'), map.path('cb')]).toEqual(['abc', 'cb']);
    expect(map.route('ac')).toMatchObject({ distance: 0.2, duration: plain.route('ac').duration });
  },
);

test('a barrier on one of two joined nodes holds', async () => {
  const { places } = await draw('a---b---c', 'abc');
  const nodes = { b: { barrier: 'bollard' }, B: { highway: 'traffic_signals' } };
  for (const ways of ['ab Bc', 'aB bc'])
    expect((await draw('a---b---c', ways, { nodes, at: { B: places.b } })).path('ac')).toBe('no_route');
});

test('roads that cross at one position with a node each stay apart', async () => {
  const picture = `
        n
    a---b---c
        s`;
  const { places } = await draw(picture, 'abc');
  expect((await draw(picture, 'abc nBs', { at: { B: places.b } })).path('an')).toBe('no_route');
});

test.each(['ab cd', 'ad'])('a road across longitude 180 is one road: %s', async (ways) => {
  const lat = -16.8;
  const at = Object.fromEntries(
    Object.entries({ a: 179.999, b: 180, c: -180, d: -179.999, p: -179.9995 }).map(([letter, lon]) => [
      letter,
      { lat, lon },
    ]),
  );
  const map = await draw('', ways, { at });
  expect([map.meters('ad'), map.meters('da'), map.meters('ap')]).toEqual([213, 213, 160]);
});

test('a point snaps across longitude 180', async () => {
  const at = { a: { lat: -16.8, lon: 179.99 }, b: { lat: -16.8, lon: 179.9999 }, p: { lat: -16.8, lon: -179.9999 } };
  expect((await draw('', 'ab', { at })).path('ap')).toBe('ab');
});
