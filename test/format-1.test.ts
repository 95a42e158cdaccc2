import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ALGORITHMS } from '../engine/searches.js';
import { openMap } from '../index.js';
import { scratchFolder } from './support/scratch.js';

// The fixture is the Helsinki sample as format 1 stores it. It stands for users' files, so it is never made again.
test('a map of format 1 opens and answers', () => {
  const path = join(scratchFolder(), 'format-1.db');
  writeFileSync(path, gunzipSync(readFileSync(new URL('fixtures/format-1.db.gz', import.meta.url))));
  const map = openMap(path);
  const points = [
    { lat: 60.1699, lon: 24.9384 },
    { lat: 60.1756, lon: 24.9502 },
  ];
  expect(map.info).toMatchObject({ source: 'helsinki.osm.pbf', roads: 1158, junctions: 1067 });
  expect(map.nearest({ point: points[0] }).results[0]).toMatchObject({
    name: 'Kaivokatu',
    way: 29689101,
    node: 313959319,
  });
  for (const algorithm of ALGORITHMS)
    expect(map.route({ points, algorithm, optimize: 'distance' }).distance).toBe(1.699);
});
