import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { runCommand } from '../support/command.js';
import { DETOUR, DIRECT, drawWithDetour } from '../support/detour.js';
import { serve } from '../support/http.js';

async function withFeed() {
  const map = await drawWithDetour({});
  const [direct, round, start] = ['bnc', 'befc', 'ab'].map(map.wayId);
  const load = (csv, source = 'city') => map.closures.import(csv, { source });
  const ids = () => map.closures.list().map(({ id }) => id);
  return { map, direct, round, start, load, ids };
}

test("importing again replaces that source's closures, and no others", async () => {
  const { map, direct, round, start, load, ids } = await withFeed();
  await map.closures.put('mine', { way: start, speedKmh: 20 });
  await load(`id,way,speedKmh\n1,${round},20`, 'county');
  await load(`id,way,speedKmh\n1,${direct},\n2,${round},10\n3,${start},10`);
  expect(map.path('ad')).toBe(DETOUR);

  const report = await load(`id,way,speedKmh\n2,${round},10\n3,${start},15\n4,${round},5`);
  expect(report).toEqual({
    source: 'city',
    format: 'csv',
    applied: ['city:2', 'city:3', 'city:4'],
    created: 1,
    updated: 1,
    deleted: 1,
    notApplied: [],
  });
  expect([ids(), map.path('ad')]).toEqual([['mine', 'county:1', 'city:2', 'city:3', 'city:4'], DIRECT]);
  await load('{"type": "FeatureCollection", "features": []}');
  expect(ids()).toEqual(['mine', 'county:1']);
});

test('records with no id, or with the same one, all apply, and do not change when imported again', async () => {
  const { direct, round, load } = await withFeed();
  for (const csv of [`way\n${direct}\n${round}`, `id,way\n7,${direct}\n7,${round}`]) {
    expect((await load(csv)).applied).toHaveLength(2);
    expect(await load(csv)).toMatchObject({ created: 0, updated: 0, deleted: 0 });
  }
});

test.each([
  '',
  '<!DOCTYPE html><p>Try later',
  '<incidents><incident id="1">',
  '{"type": "FeatureCollection", "feat',
  'id,way\n1,abc',
])('a broken file changes nothing: %j', async (content) => {
  const { direct, load, ids } = await withFeed();
  await load(`id,way\n1,${direct}`);
  await expect(load(content)).rejects.toMatchObject({ code: 'invalid_request' });
  expect(ids()).toEqual(['city:1']);
});

test('each record that is not applied is listed, and a mistyped one does not reopen its road', async () => {
  const { map, direct, start, load } = await withFeed();
  await load(`id,way,until\n1,${direct},2099-01-01`);
  const report = await load(`id,way,until\n1,${direct},soon\n2,404,\n3,${start},2001-01-01`);
  expect(report.notApplied).toEqual([
    { where: 'row 2', id: '1', reason: expect.stringMatching(/until/) },
    { where: 'row 3', id: '2', reason: expect.stringMatching(/not a road/) },
  ]);
  expect([report.applied, map.path('ad')]).toEqual([['city:1', 'city:3'], DETOUR]);
});

test.each(['2;WAY', '2,404'])('a row mistyped as %s does not reopen its road', async (row) => {
  const { direct, start, load, ids } = await withFeed();
  await load(`id,way\n1,${start}\n2,${direct}`);
  await load(`id,way\n1,${start}\n${row.replace('WAY', direct)}`);
  expect(ids()).toEqual(['city:1', 'city:2']);
});

test('of two imports under way at once, the later one stands', async () => {
  const { direct, load, ids } = await withFeed();
  const rows = Array.from({ length: 300 }, (_, id) => `${id},${direct}`);
  await Promise.all([load(`id,way\n${rows.join('\n')}`), load(`id,way\nlast,${direct}`)]);
  expect(ids()).toEqual(['city:last']);
});

test.each(['Reduced speed', 'temp speed limit', 'limit'])(
  'a column named %j is not ignored, which would shut the road',
  async (name) => {
    const { direct, load } = await withFeed();
    await expect(load(`way,${name}\n${direct},30`)).rejects.toThrow(/nothing was changed/);
  },
);

test('over HTTP and from the command line', async () => {
  const { map, direct, ids } = await withFeed();
  const ask = await serve(map.router);
  const polyline = map
    .line('pq')
    .coordinates.flatMap(([lon, lat]) => [lat, lon])
    .join(' ');
  const cifs = `<incidents><incident id="a"><type>ROAD_CLOSED</type><direction>BOTH_DIRECTIONS</direction><polyline>${polyline}</polyline></incident></incidents>`;
  const post = (path) => ask(path, cifs, 'POST', { 'Content-Type': 'application/xml' });
  expect((await post('/closures/import')).body.detail).toMatch(/^source/);
  expect((await post('/closures/import?source=2027')).body).toMatchObject({ format: 'cifs', applied: ['2027:a'] });
  expect(map.path('ad')).toBe(DETOUR);

  const folder = dirname(map.report.path);
  writeFileSync(join(folder, 'works (new).csv'), `id;way\n1;${direct}\n2;404`);
  expect(runCommand(['closures', 'import', '.', 'works (new).csv'], folder).stdout).toMatch(
    /1 new[^]*Not applied, row 3 \(2\): Way 404/,
  );
  expect(ids()).toEqual(['2027:a', 'works _new_.csv:1']);
});
