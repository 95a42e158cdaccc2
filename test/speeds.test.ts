import { afterEach, expect, test, vi } from 'vitest';
import { DETOUR, DIRECT, drawWithDetour } from './support/detour.js';
import { draw } from './support/draw.js';
import { serve } from './support/http.js';

afterEach(() => vi.useRealTimers());

test('a speed by way applies in its direction, replaces the last update, and can be cleared', async () => {
  const map = await drawWithDetour({});
  const { speeds } = map.router;
  await speeds.set({ speeds: [{ way: map.wayId('bnc'), speedKmh: 2, direction: 'forward' }] });
  expect([map.path('ad'), map.path('da'), map.route('bc', { optimize: 'distance' }).duration]).toEqual([
    DETOUR,
    'dcnba',
    360,
  ]);
  await speeds.set({ speeds: [{ way: map.wayId('ab'), speedKmh: 10 }] });
  expect([map.path('ad'), map.route('ba').duration]).toEqual([DIRECT, 36]);
  await speeds.clear();
  expect(map.route('ba').duration).toBe(14.4);
});

test("a speed far above the map's misleads no algorithm, and a closure still holds", async () => {
  const map = await drawWithDetour({});
  map.router.prepare();
  await map.router.speeds.set({ speeds: [{ way: map.wayId('befc'), speedKmh: 300 }] });
  expect(map.path('ad')).toBe(DETOUR);
  await map.closures.add({ way: map.wayId('befc') });
  expect(map.path('ad')).toBe(DIRECT);
});

test('speeds hold for trips that begin before they expire', async () => {
  const map = await drawWithDetour({});
  vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2030, 0, 1) });
  const { expiresAt } = await map.router.speeds.set({
    speeds: [{ way: map.wayId('bnc'), speedKmh: 2 }],
    ttlSeconds: 60,
  });
  expect(expiresAt).toBe('2030-01-01T00:01:00.000Z');
  expect([map.path('ad', { departAt: '2030-01-01T00:00:59Z' }), map.path('ad', { departAt: expiresAt })]).toEqual([
    DETOUR,
    DIRECT,
  ]);
  vi.setSystemTime(Date.parse(expiresAt));
  expect(map.path('ad')).toBe(DIRECT);
});

test.each([
  ['returns alone', (rows) => rows.map((row) => row.join()).join('\r')],
  ['plain', (rows) => rows.map((row) => row.join(',')).join('\n')],
  ["with OSRM's further columns", (rows) => rows.map((row) => `${row.join(',')},2.5,a comment\n`).join('')],
  [
    'from a spreadsheet',
    (rows) =>
      `\uFEFFSpeeds, Monday\r\n\r\nfrom;to;speed\r\n${rows.map((row) => `${row.join(';')},0\r\n;;\r\n`).join('')}`,
  ],
  ['with spaces and a decimal point', (rows) => rows.map((row) => `${row.join(' , ')}.0 `).join('\n')],
  ['quoted', (rows) => rows.map((row) => row.map((cell) => `"${cell}"`).join('\t')).join('\n')],
  ['longer than a batch', (rows) => `${`${rows[0].slice(0, 2)},99\n`.repeat(5000)}${rows.join('\n')}`],
])('segment speeds set one direction of part of a road: %s', async (_, write) => {
  const map = await draw('a---b---c---d', 'abcd', { firstId: 2 ** 33 });
  const [a, b, c] = [...'abc'].map(map.nodeId);
  const report = await map.router.speeds.set({
    csv: write([
      [a, b, 10],
      [c, b, 5],
    ]),
  });
  expect([report.notApplied, map.route('ad').duration, map.route('da').duration]).toEqual([
    [],
    36 + 2 * 14.4,
    72 + 2 * 14.4,
  ]);
});

test('over HTTP, what is not applied is listed, and an update with nothing to apply changes nothing', async () => {
  const map = await drawWithDetour({});
  const ask = await serve(map.router);
  const [b, n, d] = [...'bnd'].map(map.nodeId);
  const csv = `${b},${n},1\n${b},${d},9\n${n},${b},0\n${n},${b},fast\n`;
  const { body } = await ask('/speeds?ttlSeconds=30', csv, 'PUT', { 'Content-Type': 'text/csv' });
  expect(body).toMatchObject({
    applied: 1,
    notAppliedCount: 3,
    notApplied: [{ where: 'row 2' }, { reason: expect.stringMatching(/add a closure/) }, { where: 'row 4' }],
  });
  expect(Date.parse(body.expiresAt)).toBeLessThanOrEqual(Date.now() + 30_000);

  const refusal = async (request) => (await ask('/speeds', request, 'PUT')).body.detail;
  expect(await refusal({ speeds: [{ way: 404, speedKmh: 5 }] })).toMatch(/nothing was changed.*Way 404/);
  expect(await refusal({ speeds: [{ way: 1, speed: 5 }] })).toMatch(/speeds\[0\].*Did you mean "speedKmh"/);
  expect(await refusal({ speeds: [{ way: 1, speedKmh: 5 }], expiresAt: '2001-01-01' })).toMatch(/in the future/);
  expect(map.path('ad')).toBe(DETOUR);
});
