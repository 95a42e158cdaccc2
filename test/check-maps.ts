// Usage: npm run check-maps -- <folder of .osm.pbf extracts> [pairs]
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkExtract } from './support/check-extract.js';

const [folder, pairs = '1000'] = process.argv.slice(2);
const extracts = folder ? readdirSync(folder).filter((name) => name.endsWith('.pbf')) : [];
if (extracts.length === 0) throw new Error('Give a folder that holds .osm.pbf extracts.');

const scratch = mkdtempSync(join(tmpdir(), 'milepost-check-'));
let failed = 0;
for (const name of extracts) {
  try {
    const routed = await checkExtract(join(folder, name), join(scratch, 'map.db'), Number(pairs));
    console.log(`${name}: all algorithms agree on ${pairs} pairs, and the ${routed} that have a route are legal`);
  } catch (error) {
    console.error(error.message);
    failed++;
  }
}
rmSync(scratch, { recursive: true });
console.log(`${extracts.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
