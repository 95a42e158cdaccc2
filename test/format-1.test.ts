import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ALGORITHMS } from '../engine/search/search.js';
import { importMap, openMap } from '../index.js';
import { SAMPLE, scratchFolder } from './support/scratch.js';

// The fixtures stand for users' files, so they are never made again.
function unpack(name) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, gunzipSync(readFileSync(new URL(`fixtures/${name}.gz`, import.meta.url))));
  return path;
}

const points = [
  { lat: 60.1699, lon: 24.9384 },
  { lat: 60.1756, lon: 24.9502 },
];

test('a map of format 1 opens and answers', () => {
  const map = openMap(unpack('format-1.db'));
  expect(map.info).toMatchObject({ source: 'helsinki.osm.pbf', roads: 1158, junctions: 1067 });
  expect(map.nearest({ point: points[0] }).results[0]).toMatchObject({
    name: 'Kaivokatu',
    way: 29689101,
    node: 313959319,
  });
  for (const algorithm of ALGORITHMS)
    expect(map.route({ points, algorithm, optimize: 'distance' }).distance).toBe(1.699);
});

test('closures of format 1 open whole, on their own map and on a new import', async () => {
  const { path } = await importMap(SAMPLE, { out: join(scratchFolder(), 'new.db') });
  for (const mapPath of [unpack('format-1.db'), path]) {
    const { closures, route } = openMap(mapPath, { closures: unpack('closures-1.sqlite') });
    expect(closures.list()).toMatchObject([
      { id: 'parade', way: 35435008, reason: 'Parade', match: 'full' },
      {
        id: 'nights',
        heading: 90,
        until: '2100-01-01T00:00:00+02:00',
        schedule: [{ from: '22:00', until: '05:00' }],
        maxHeight: 3,
        match: 'full',
      },
      { id: 'area', geometry: { type: 'Polygon' }, localAccess: true, match: 'full' },
    ]);
    expect(closures.history('gone').map(({ action }) => action)).toEqual(['created', 'deleted']);
    expect(route({ points, explain: true }).notices).toMatchObject([{ code: 'diverted', closures: ['parade'] }]);
  }
});
