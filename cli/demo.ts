import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runImport } from './import.js';
import { print } from './print.js';
import { runServe, type ServeFlags } from './serve.js';

const SAMPLE = fileURLToPath(new URL('../../data/helsinki.osm.pbf', import.meta.url));
const MAP = join('data', 'helsinki.db');

export async function runDemo(flags: ServeFlags): Promise<void> {
  if (!existsSync(MAP)) await runImport([SAMPLE], { out: MAP });
  const origin = await runServe([dirname(MAP)], flags);
  print([`Try ${origin}/route?from=60.1699,24.9384&to=60.1756,24.9502`]);
}
