import { copyFileSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { beforeAll, describe, expect, test } from 'vitest';
import { MapFile } from '../engine/map/map-file.js';
import { parseJson } from '../engine/map/document.js';
import { importMap, openMap } from '../index.js';
import { draw } from './support/draw.js';
import { SAMPLE, scratchFolder } from './support/scratch.js';
import { writePbf } from './support/write-pbf.js';

let goodMap;
beforeAll(async () => {
  goodMap = (await importMap(SAMPLE, { out: join(scratchFolder(), 'good.db') })).path;
});

function copyOfGoodMap() {
  const folder = scratchFolder();
  copyFileSync(goodMap, join(folder, 'map.db'));
  return { folder, out: join(folder, 'map.db') };
}

describe('a bad extract gets one clear line, and the old map stays whole', () => {
  const sample = readFileSync(SAMPLE);
  const nodes = [1, 2].map((id) => ({ id, lat: 50, lon: 9 + id / 1000 }));
  const withWay = (tags, options) => writePbf({ nodes, ways: [{ id: 1, refs: [1, 2], tags }] }, options);

  test.each([
    ['empty', Buffer.alloc(0), /is empty/],
    ['truncated', sample.subarray(0, sample.length - 100), /is truncated/],
    ['truncated in its first block', sample.subarray(0, 30), /is truncated/],
    ['an HTML page', Buffer.from('<!DOCTYPE html><title>404</title>'), /is an HTML page/],
    ['all zeros', Buffer.alloc(1000), /is not OpenStreetMap data/],
    ['damaged inside', Buffer.from(sample).fill(7, 50_000, 50_100), /is damaged/],
    ['only a footway', withWay({ highway: 'footway' }), /no drivable road/],
    [
      'ways without their nodes',
      writePbf({ nodes: [], ways: [{ id: 1, refs: [1, 2], tags: { highway: 'primary' } }] }),
      /no drivable road/,
    ],
    [
      'a history file',
      withWay({ highway: 'primary' }, { features: ['HistoricalInformation'] }),
      /HistoricalInformation/,
    ],
  ])('%s', async (_, bytes, message) => {
    const { folder, out } = copyOfGoodMap();
    writeFileSync(join(folder, 'bad.osm.pbf'), bytes);
    const error = await importMap(join(folder, 'bad.osm.pbf'), { out }).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'invalid_extract', message: expect.stringMatching(message) });
    expect(error.message).not.toContain('\n');
    expect(readFileSync(out).equals(readFileSync(goodMap))).toBe(true);
    expect(readdirSync(folder).sort()).toEqual(['bad.osm.pbf', 'map.db']);
  });

  test('a missing file, or a folder', async () => {
    const { folder, out } = copyOfGoodMap();
    await expect(importMap(join(folder, 'absent.osm.pbf'), { out })).rejects.toThrow(/does not exist/);
    await expect(importMap(folder, { out })).rejects.toThrow(/is a folder/);
  });
});

test('an import never replaces a file that is not a map', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'notes.txt'), 'keep me');
  new Database(join(folder, 'other.db')).exec('CREATE TABLE mine (x)').close();
  for (const name of ['notes.txt', 'other.db', '.']) {
    await expect(importMap(SAMPLE, { out: join(folder, name) })).rejects.toThrow(/is not a Milepost map/);
  }
  expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe('keep me');
});

test('an import replaces a map, and a router that has the old one open goes on with it', async () => {
  const old = await draw('a---b', 'ab');
  await importMap(SAMPLE, { out: old.report.path });
  expect(openMap(old.report.path).info.source).toBe('helsinki.osm.pbf');
  expect(old.path('ab')).toBe('ab');
});

test('an import replaces a damaged map', async () => {
  const { out } = copyOfGoodMap();
  truncateSync(out, 100_000);
  expect((await importMap(SAMPLE, { out })).info.roads).toBe(openMap(out).info.roads);
});

test('a file that holds each way twice gives the same roads', async () => {
  const { folder, out } = copyOfGoodMap();
  writeFileSync(join(folder, 'twice.osm.pbf'), Buffer.concat([readFileSync(SAMPLE), readFileSync(SAMPLE)]));
  const { roads, turns } = openMap(goodMap).info;
  expect((await importMap(join(folder, 'twice.osm.pbf'), { out })).info).toMatchObject({ roads, turns });
});

test("a misspelt option is refused, and a listener's error is its own", async () => {
  const { out } = copyOfGoodMap();
  await expect(importMap(SAMPLE, { output: out })).rejects.toThrow(/Did you mean "out"/);
  await expect(importMap(SAMPLE, out)).rejects.toThrow(/Give an object of options/);
  const onProgress = ({ done }) => {
    if (done > 0) throw new Error('Cancelled');
  };
  await expect(importMap(SAMPLE, { out, onProgress })).rejects.toThrow(/^Cancelled$/);
});

test('progress only rises, and ends at 1', async () => {
  const done = [];
  await importMap(SAMPLE, {
    out: join(scratchFolder(), 'new', 'folder', 'map.db'),
    onProgress: (progress) => done.push(progress.done),
  });
  expect(done).toEqual(done.toSorted((a, b) => a - b));
  expect([done[0], done.at(-1)]).toEqual([0, 1]);
});

test('names in other languages, signposts and exit numbers are stored', async () => {
  const tags = {
    highway: 'motorway_link',
    oneway: '-1',
    'name:sv': 'Vägen',
    'name:etymology': 'x',
    ref: 'E18',
    destination: 'Turku',
  };
  const map = await draw('a---b', { ab: tags }, { nodes: { b: { highway: 'motorway_junction', ref: '12' } } });
  const columns = new MapFile(map.report.path).read('firstLabelByte', 'labelBytes', 'roadLabel', 'junctionLabels');
  const label = (index) =>
    parseJson(columns.labelBytes, columns.firstLabelByte[index], columns.firstLabelByte[index + 1]);
  expect(label(columns.roadLabel[0])).toEqual({
    name: 'ab',
    ref: 'E18',
    names: { sv: 'Vägen' },
    signs: [{}, { places: 'Turku' }],
  });
  expect(label(columns.junctionLabels[1])).toEqual({ exit: '12' });
});

describe('opening refuses', () => {
  const refusal = (message) =>
    expect.objectContaining({ code: 'invalid_map', message: expect.stringMatching(message) });

  test('a missing file and an extract', () => {
    expect(() => openMap(join(scratchFolder(), 'absent.db'))).toThrow(refusal(/There is no map/));
    expect(() => openMap(SAMPLE)).toThrow(refusal(/is not a Milepost map/));
  });

  test('a newer format', () => {
    const { out } = copyOfGoodMap();
    new Database(out).exec('PRAGMA user_version = 99').close();
    expect(() => openMap(out)).toThrow(refusal(/format 99/));
  });

  test('changed data', () => {
    const { out } = copyOfGoodMap();
    new Database(out).exec("UPDATE chunks SET data = zeroblob(length(data)) WHERE name = 'turnHead'").close();
    expect(() => openMap(out)).toThrow(refusal(/is damaged/));
  });

  test.each(['length = length - 1', 'stride = 2', "type = 'Int33Array'"])('a changed description: %s', (change) => {
    const { out } = copyOfGoodMap();
    new Database(out).exec(`UPDATE columns SET ${change} WHERE name = 'turnHead'`).close();
    expect(() => openMap(out)).toThrow(refusal(/is damaged/));
  });

  test('a cut-off copy', () => {
    const { out } = copyOfGoodMap();
    truncateSync(out, 100_000);
    expect(() => openMap(out)).toThrow(refusal(/is damaged/));
  });
});
