import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { seededRandom } from '../../bench/trips.js';
import { ExtractOpener } from '../../importer/read/extract.js';
import { readBlob } from '../../importer/read/pbf-blobs.js';
import { NodeColumns, PbfBlock } from '../../importer/read/pbf-block.js';
import { GROUP } from '../../importer/read/pbf-fields.js';
import { List } from '../../importer/list.js';
import { importFiles, refusalOf, row, street } from '../support/import-files.js';
import { randomMap } from '../support/random-map.js';
import { readOsm } from '../support/read-osm.js';
import { SAMPLE, scratchFolder } from '../support/scratch.js';
import { writePbf } from '../support/write-pbf.js';
import { writeJson, writeXml } from '../support/write-text.js';

const BZIP2 = readFileSync(new URL('../fixtures/street.osm.bz2', import.meta.url));
const { extract } = randomMap(5);
extract.ways.forEach((way) => (way.tags.name = `Straße <${way.id}> & "東" 🚚`));
const nodes = row(3);
const small = { nodes, ways: [street(1, [1, 2]), street(2, [2, 3])] };

test('the decoder reads the sample as osm-pbf-parser does', async () => {
  const opener = new ExtractOpener(scratchFolder(), undefined);
  const { file, blocks } = await opener.open(SAMPLE, () => {});
  const read = { nodes: [], ways: [], relations: [] };
  for (const range of blocks) {
    const block = new PbfBlock(await readBlob(file, range));
    const tagsIn = (pairs) =>
      Object.fromEntries(
        [...pairs].flatMap((key, at) => (at % 2 ? [] : [[block.string(key), block.string(pairs[at + 1])]])),
      );
    block.forEach((kind) => {
      if (kind === GROUP.denseNodes) {
        const columns = new NodeColumns();
        block.readNodes(kind, columns, false);
        const pairs = columns.tags.view();
        let start = 0;
        columns.ids.view().forEach((id, at) => {
          const end = pairs.length > 0 ? pairs.indexOf(0, start) : 0;
          read.nodes.push([id, block.latE7(columns, at), block.lonE7(columns, at), tagsIn(pairs.subarray(start, end))]);
          start = end + 1;
        });
        return;
      }
      block.readTags();
      const object = { id: block.id, tags: tagsIn(block.tags.view()) };
      const refs = new List(Float64Array);
      if (kind === GROUP.way) block.appendWayNodes(refs);
      if (kind === GROUP.way) read.ways.push({ ...object, refs: [...refs.view()] });
      else read.relations.push({ ...object, members: block.readMembers() });
    });
  }
  opener.close();

  const expected = await readOsm(SAMPLE);
  expect(Math.min(read.nodes.length, read.ways.length, read.relations.length)).toBeGreaterThan(100);
  expect(read.nodes).toEqual(
    expected.nodes.map(({ id, lat, lon, tags }) => [id, Math.round(lat * 1e7), Math.round(lon * 1e7), tags]),
  );
  expect(read.ways).toEqual(expected.ways.map(({ id, tags, refs }) => ({ id, tags, refs })));
  expect(read.relations).toEqual(expected.relations.map(({ id, tags, members }) => ({ id, tags, members })));
});

describe('the same roads give the same routes', () => {
  const routesOf = ({ route }) =>
    extract.nodes.flatMap((from, at) => [7, 20].map((step) => route(from, extract.nodes[(at + step) % 36])));
  let expected;
  beforeAll(async () => {
    expected = routesOf(await importFiles([writePbf(extract)]));
    expect(expected.filter(({ cost }) => cost).length).toBeGreaterThan(40);
  });
  const xml = writeXml(extract);

  test.each([
    ['PBF with plain nodes', writePbf(extract, { dense: false })],
    ['raw PBF', writePbf(extract, { compress: false })],
    ['LZ4 PBF', writePbf(extract, { compress: 'lz4' })],
    ['PBF with a finer granularity', writePbf(extract, { granularity: 10 })],
    ['PBF with ways first', writePbf(extract, { waysFirst: true })],
    ['PBF with nodes out of order', writePbf({ ...extract, nodes: extract.nodes.toReversed() })],
    ['PBF with locations on ways', writePbf(extract, { locationsOnWays: true, features: ['LocationsOnWays'] })],
    ['PBF in gzip', gzipSync(writePbf(extract))],
    ['XML', xml],
    ['XML from Windows', `\uFEFF${xml.replaceAll('\n', '\r\n')}`],
    ['XML in gzip', gzipSync(xml)],
    ['XML in two gzip members', Buffer.concat([gzipSync(xml.slice(0, 200)), gzipSync(xml.slice(200))])],
    ['Overpass XML with ways first', writeXml(extract, { waysFirst: true, remark: 'runtime remark: Timeout is 180' })],
    ['Overpass XML with geometry', writeXml(extract, { geometry: true })],
    ['Overpass JSON', writeJson(extract, { waysFirst: true })],
    ['Overpass JSON with geometry, in gzip', gzipSync(writeJson(extract, { geometry: true }))],
    [
      'Overpass output that repeats objects without their tags',
      writeJson({
        ...extract,
        nodes: [...extract.nodes, ...extract.nodes.map((node) => ({ ...node, tags: {} }))],
        ways: [...extract.ways, ...extract.ways, ...extract.ways.map((way) => ({ ...way, tags: {} }))],
      }),
    ],
  ])('in %s', async (_, content) => {
    expect(routesOf(await importFiles([content]))).toEqual(expected);
  });

  test('on worker threads', async () => {
    expect(routesOf(await importFiles([xml], { threads: 2 }))).toEqual(expected);
  });
});

test.each([writePbf, writeXml, writeJson])('ids as large as those of cut extracts are read exactly', async (write) => {
  const ids = [3_577_933_537_000_001, 2, 2 ** 52 - 1];
  const large = nodes.map((node, at) => ({ ...node, id: ids[at] }));
  const { route } = await importFiles([write({ nodes: large, ways: [street(1, ids)] })]);
  const { route: expected } = await importFiles([write({ nodes, ways: [street(1, [1, 2, 3])] })]);
  expect(route(nodes[0], nodes[2])).toMatchObject({ ways: [1] });
  expect(route(nodes[0], nodes[2])).toEqual(expected(nodes[0], nodes[2]));
});

test('bzip2 in several streams is read', async () => {
  const { route } = await importFiles([BZIP2]);
  expect(route(nodes[0], nodes[1])).toMatchObject({
    distance: 0.071,
    ways: [7],
    points: [{ name: 'Große Straße' }, {}],
  });
});

test.each([writeXml, writeJson])('ways with geometry and no node ids join by position', async (write) => {
  const { route } = await importFiles([write(small, { geometry: true, bare: true })]);
  expect(route(nodes[0], nodes[2]).ways).toEqual([1, 2]);
  const barred = { ...small, nodes: nodes.with(1, { ...nodes[1], tags: { barrier: 'bollard' } }) };
  const other = await importFiles([write(barred, { geometry: true, bare: true, waysFirst: true })]);
  expect(other.route(nodes[0], nodes[2])).toBe('no_route');
});

test("a JOSM file's new objects are kept, and its deleted ones are not", async () => {
  const [a, b, c, d] = row(4, { firstId: -4 });
  const ways = [
    street(-1, [-4, -3]),
    street(-2, [-3, -2], { action: 'delete' }),
    street(-3, [-2, -1], { action: 'modify' }),
  ];
  const { route } = await importFiles([writeXml({ nodes: [a, b, c, d], ways }, { generator: 'JOSM' })]);
  expect([route(a, b).ways, route(c, d).ways]).toEqual([[-1], [-3]]);
  expect(route(a, d)).toBe('no_route');
});

test.each([
  writePbf(small, { timestamp: Date.UTC(2026, 11, 31) / 1000 }),
  writeXml(small, { date: '2026-12-31T00:00:00Z' }),
  writeJson(small, { date: '2026-12-31T00:00:00Z' }),
])("the extract's date is kept (%#)", async (content) => {
  expect((await importFiles([content])).report.info.dataDate).toBe('2026-12-31T00:00:00.000Z');
});

const TIMEOUT = 'runtime error: Query timed out in "query" at line 4 after 2 seconds.';
const withWays = (...ways) => ({ nodes, ways });

test.each([
  [/history file/, writePbf(small, { features: ['HistoricalInformation'] })],
  [/history file.*deleted way 2/, writeXml(withWays(small.ways[0], street(2, [], { visible: false })))],
  [
    /history file.*versions of way 1/,
    writeXml(withWays(street(1, [1, 2], { version: 1 }), street(1, [1, 3], { version: 2 }))),
  ],
  [/change file/, '<osmChange version="0.6"><delete><node id="1"/></delete></osmChange>'],
  [/change file/, '<osm version="0.6"><action type="create"><node id="1"/></action></osm>'],
  [/incomplete.*Query timed out/, writeXml(small, { remark: TIMEOUT })],
  [/incomplete.*Query timed out/, writeJson(small, { remark: TIMEOUT })],
  [/incomplete.*out of memory/, writeJson(small, { remark: 'runtime error: Query run out of memory' })],
  [/feature "Teleports"/, writePbf(small, { features: ['Teleports'] })],
  [/HTML page/, '<html><body>502 Bad Gateway</body></html>'],
  [/HTML page/, '<?xml version="1.0"?>\n<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN">\n<html></html>'],
  [/HTML page/, gzipSync('<!-- error --><html></html>')],
  [/truncated/, writeXml(small).slice(0, -8)],
  [/truncated/, writeJson(small).slice(0, -2)],
  [/truncated/, gzipSync(writeXml(small)).subarray(0, -9)],
  [/truncated/, BZIP2.subarray(0, -20)],
  [/GeoJSON/, '{"features": [{"type": "Feature"}], "type": "FeatureCollection"}'],
  [/JSON with no OpenStreetMap "elements"/, '{"error": "Too many requests"}'],
  [/zip archive/, 'PK\x03\x04....'],
  [/UTF-16/, Buffer.from(`\uFEFF${writeXml(small)}`, 'utf16le')],
  [/not UTF-8/, Buffer.from(writeXml(withWays(street(1, [1, 2], { tags: { name: 'Straße' } }))), 'latin1')],
  [/line 4, lon="9,5" is not a number/, writeXml(small).replace('lon="9"', 'lon="9,5"')],
  [/element 1, lat/, writeJson(small).replace('"lat": 50', '"lat": 500')],
  [/element 1, type/, writeJson(small).replace('"node"', '"nod"')],
  [/version "0.5"/, '<osm version="0.5"></osm>'],
  [/undefined entity/, '<!DOCTYPE osm [<!ENTITY a "b">]><osm version="0.6"><node id="&a;"/></osm>'],
  [/no way at all/, writeXml(withWays())],
  [/hold no whole object/, gzipSync(`<osm version="0.6"><note>${' '.repeat(70e6)}`)],
])('a file is refused by name: %s', async (message, content) => {
  const refusal = await refusalOf([content]);
  expect(refusal).toMatch(/^invalid_extract: \S+part0 [^\n]+$/);
  expect(refusal).toMatch(message);
});

test.each([
  ['raw PBF', writePbf(extract, { compress: false }), 300],
  ['PBF with plain nodes', writePbf(extract, { compress: false, dense: false, locationsOnWays: true }), 100],
  ['zlib PBF', readFileSync(SAMPLE).subarray(0, 3000), 30],
  ['LZ4 PBF', writePbf(extract, { compress: 'lz4' }), 100],
  ['XML', writeXml(small, { geometry: true }), 100],
  ['JSON', writeJson(small, { geometry: true }), 100],
  ['gzip', gzipSync(writeXml(small)), 50],
  ['bzip2', BZIP2, 100],
])('%s with changed, dropped or repeated bytes gives a map or a clear refusal', async (_, original, runs) => {
  const random = seededRandom(99);
  const below = (count) => Math.floor(random() * count);
  const changes = [
    (bytes, at) => bytes.fill(below(256), at, at + 1),
    (bytes, at) => bytes.fill(bytes[at] ^ (1 << below(8)), at, at + 1),
    (bytes, at) => bytes.fill(0xff, at, Math.min(at + below(9), bytes.length)),
    (bytes, at) => Buffer.concat([bytes.subarray(0, at), bytes.subarray(Math.max(at + below(9) - 4, 0))]),
  ];
  const codes = new Set();
  for (let run = 0; run < runs * Number(process.env.FUZZ_FACTOR ?? 1); run++) {
    let bytes = Buffer.from(original);
    for (let count = below(3); count >= 0; count--) bytes = changes[below(changes.length)](bytes, below(bytes.length));
    const before = process.resourceUsage().maxRSS;
    const outcome = await importFiles([bytes]).then(
      ({ router }) => router.close(),
      (error) => error.code ?? error.stack,
    );
    expect(process.resourceUsage().maxRSS - before, 'KiB of new peak memory').toBeLessThan(200_000);
    if (outcome) codes.add(outcome);
  }
  expect([...codes]).toEqual(['invalid_extract']);
});
