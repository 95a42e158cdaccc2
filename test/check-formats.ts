// Usage: npm run check-formats -- <folder>
// The folder holds the public test files of libosmium, OSM-binary, osm-testdata, JOSM and Overpass clients.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { importMap } from '../index.js';

/** By path. Any other file is sound. */
const REFUSALS = [
  [/deleted_nodes/, /history file/],
  [/300-change-file/, /change file/],
  [/remark-runtime-error/, /incomplete.*timed out/],
  [/10[123]-\w+_version/, /version/],
  [/104-empty/, /is empty/],
  [/105-incomplete|121-truncated/, /is truncated/],
  [/108-unknown_top|122-no_osm/, /not <osm>/],
  [/(10[679]|12[3-8])-/, /not valid OSM XML: on line/],
];
const PBF_WITH_ROADS = /monaco|sample\.pbf/;
const ROAD = /highway['"](:| v=)\s*['"](primary|secondary|tertiary|residential|unclassified)/;

/** Judged from the text itself, where there is text. */
function hasRoads(path) {
  if (path.endsWith('.pbf')) return PBF_WITH_ROADS.test(path);
  const text = String(path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path));
  return ROAD.test(text) && /<node |"type": "node"/.test(text);
}

const [folder] = process.argv.slice(2);
const paths = readdirSync(folder, { recursive: true })
  .map((name) => join(folder, name))
  .filter((path) => statSync(path).isFile() && !/(\.txt|result)$/.test(path));
if (paths.length === 0) throw new Error('Give a folder that holds the test files.');

const scratch = mkdtempSync(join(tmpdir(), 'milepost-check-'));
let failed = 0;
for (const path of paths) {
  const expected = REFUSALS.find(([name]) => name.test(path))?.[1] ?? (hasRoads(path) ? /^a map$/ : /no drivable road/);
  const outcome = await importMap(path, { out: join(scratch, 'map.db') }).then(
    () => 'a map',
    (error) => (error.code === 'invalid_extract' ? error.message.replace(path, '') : 'a crash'),
  );
  if (expected.test(outcome)) continue;
  console.error(`${path}: expected ${expected}, got: ${outcome}`);
  failed++;
}
rmSync(scratch, { recursive: true });
console.log(`${paths.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
