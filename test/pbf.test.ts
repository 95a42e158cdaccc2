import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom } from '../bench/trips.js';
import { PbfSource } from '../importer/read/pbf.js';
import { importMap } from '../index.js';
import { draw } from './support/draw.js';
import { randomMap } from './support/random-map.js';
import { readOsm } from './support/read-osm.js';
import { SAMPLE, scratchFolder } from './support/scratch.js';
import { writePbf } from './support/write-pbf.js';

test('the decoder reads the sample as osm-pbf-parser does', async () => {
  const everything = { selects: () => true, keeps: () => true };
  const [nodes, ways, relations] = [[], [], []];
  const source = new PbfSource(SAMPLE);
  await source.readWays(
    {
      ways: everything,
      relations: everything,
      way: (id, tags, refs) => ways.push({ id, tags: Object.fromEntries(tags), refs }),
      relation: (tags, members) => relations.push({ tags: Object.fromEntries(tags), members }),
    },
    () => {},
  );
  await source.readNodes(
    { nodes: everything, node: (id, lat, lon, tags) => nodes.push([id, lat, lon, Object.fromEntries(tags ?? [])]) },
    () => {},
  );

  const expected = await readOsm(SAMPLE);
  const isTagged = ({ tags }) => Object.keys(tags).length > 0;
  expect(Math.min(nodes.length, ways.length, relations.length)).toBeGreaterThan(100);
  expect(nodes).toEqual(
    expected.nodes.map(({ id, lat, lon, tags }) => [id, Math.round(lat * 1e7), Math.round(lon * 1e7), tags]),
  );
  expect(ways).toEqual(expected.ways.filter(isTagged).map(({ id, tags, refs }) => ({ id, tags, refs })));
  expect(relations).toEqual(expected.relations.filter(isTagged).map(({ tags, members }) => ({ tags, members })));
});

test.each([{ dense: false }, { compress: false }, { granularity: 10 }, { waysFirst: true }])(
  'a file with %j gives the same route',
  async (pbf) => {
    const nodes = { b: { highway: 'traffic_signals' } };
    const [usual, other] = [await draw('a---b---c', 'abc', { nodes }), await draw('a---b---c', 'abc', { nodes, pbf })];
    const request = { departAt: '2027-03-01T12:00' };
    expect(other.route('ac', request)).toEqual(usual.route('ac', request));
  },
);

test("the extract's date is kept", async () => {
  const map = await draw('a---b', 'ab', { pbf: { timestamp: Date.UTC(2026, 11, 31) / 1000 } });
  expect(map.router.info.dataDate).toBe('2026-12-31T00:00:00.000Z');
});

test('a file with changed bytes gives a map or a clear refusal', async () => {
  const folder = scratchFolder();
  const [extract, out] = [join(folder, 'changed.osm.pbf'), join(folder, 'map.db')];
  const originals = [writePbf(randomMap(5).extract, { compress: false }), readFileSync(SAMPLE).subarray(0, 3000)];
  const random = seededRandom(99);
  const outcomes = new Set();
  for (let run = 0; run < 300; run++) {
    const bytes = Buffer.from(originals[run % 10 === 0 ? 1 : 0]);
    for (let change = 0; change < 3; change++) bytes[Math.floor(random() * bytes.length)] = Math.floor(random() * 256);
    writeFileSync(extract, bytes);
    outcomes.add(
      await importMap(extract, { out }).then(
        () => 'map',
        (error) => error.code ?? error.stack,
      ),
    );
  }
  expect([...outcomes].sort()).toEqual(['invalid_extract', 'map']);
});
