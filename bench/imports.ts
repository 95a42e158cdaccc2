import { statSync } from 'node:fs';
import { messageOf } from '../engine/errors.js';
import { startMilepost } from './contender.js';
import { CLI } from './milepost.js';
import type { Osrm } from './peers/osrm.js';
import type { Valhalla } from './peers/valhalla.js';
import { run } from './programs.js';
import { printRow } from './table.js';

export async function benchImport(extract: string, map: string, osrm?: Osrm, valhalla?: Valhalla): Promise<void> {
  const own = await run(process.execPath, [CLI, 'import', extract, '--out', map]);
  const { service: server } = await startMilepost(map);
  await server.stop();
  const seconds = own.seconds + server.startSeconds;
  const byOsrm = await osrm?.import(extract);
  const byValhalla = await valhalla?.import(extract).catch((error: unknown) => {
    console.error(messageOf(error));
    return undefined;
  });
  printRow('Import, until ready to serve', 's', seconds, {
    name: 'OSRM extract, partition, customize',
    value: byOsrm?.seconds,
  });
  printRow('Import, until ready to serve', 's', seconds, { name: 'Valhalla', value: byValhalla?.seconds });
  printRow('Import, peak memory', 'MB', own.peakMegabytes, { name: 'osrm-extract', value: byOsrm?.peakMegabytes });
  printRow('Map file', 'MB', statSync(map).size / 1e6, {
    name: "Valhalla's tiles",
    value: byValhalla && valhalla?.megabytes,
  });
  await osrm?.contract();
}
