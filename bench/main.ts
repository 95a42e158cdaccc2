// The method is in docs/performance.md.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Command, Option } from 'commander';
import { MapFile } from '../engine/map/map-file.js';
import { RoadMap } from '../engine/map/road-map.js';
import { openMap } from '../engine/router.js';
import { benchAStar } from './astar.js';
import { benchClosures } from './closures.js';
import { benchHttp } from './http.js';
import { benchImport } from './imports.js';
import { benchCommandLine, benchLibrary } from './library.js';
import { benchBatch, benchMatrices } from './matrices.js';
import { Osrm } from './peers/osrm.js';
import { Valhalla } from './peers/valhalla.js';
import { benchProtocol } from './protocol.js';
import { benchSwaps } from './swaps.js';
import { printHeading } from './table.js';
import { Trips } from './trips.js';
import { benchTrucks } from './trucks.js';

const PARTS = [
  'import',
  'http',
  'protocol',
  'swaps',
  'closures',
  'matrices',
  'trucks',
  'batch',
  'library',
  'cli',
  'astar',
];

const program = new Command('npm run bench --')
  .argument('<extracts...>', '.osm.pbf files')
  .option('--keep <folder>', 'keep the imported maps here, so that a later run can leave out "import"')
  .addOption(new Option('--only <parts...>').choices(PARTS).default(PARTS))
  .parse();
const { keep, only } = program.opts<{ keep?: string; only: string[] }>();

async function benchExtract(extract: string, workFolder: string): Promise<void> {
  const name = basename(extract, '.osm.pbf');
  const folder = join(workFolder, name);
  const map = join(folder, 'map.db');
  mkdirSync(folder, { recursive: true });
  const osrm = Osrm.find(folder);
  const valhalla = Valhalla.find(folder);

  printHeading(name);
  if (only.includes('import')) await benchImport(extract, map, osrm, valhalla);
  const router = openMap(map);
  router.prepare();
  const roadMap = new RoadMap(new MapFile(map));
  if (only.includes('http')) await benchHttp(map, router, new Trips(roadMap), osrm);
  if (only.includes('protocol')) await benchProtocol(map, router, new Trips(roadMap), osrm);
  if (only.includes('swaps')) await benchSwaps(map, router, new Trips(roadMap));
  if (only.includes('closures')) await benchClosures(map, new Trips(roadMap), osrm);
  if (only.includes('matrices')) await benchMatrices(map, router, new Trips(roadMap), osrm);
  if (only.includes('trucks')) await benchTrucks(map, new Trips(roadMap), valhalla);
  if (only.includes('batch')) await benchBatch(map, new Trips(roadMap), osrm);
  if (only.includes('library')) await benchLibrary(router, new Trips(roadMap), valhalla);
  if (only.includes('cli')) await benchCommandLine(map, router, new Trips(roadMap));
  if (only.includes('astar')) await benchAStar(new Trips(roadMap));
  router.close();
}

const workFolder = keep ?? mkdtempSync(join(tmpdir(), 'milepost-bench-'));
try {
  console.log(`Node.js ${process.versions.node} on ${cpus().length} cores of ${cpus()[0].model}`);
  for (const extract of program.args) await benchExtract(extract, workFolder);
} finally {
  if (!keep) rmSync(workFolder, { recursive: true, force: true });
}
