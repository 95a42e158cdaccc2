import { copyFileSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../engine/errors.js';
import { startMilepost } from './contender.js';
import { CLI, SAMPLE } from './milepost.js';
import type { Osrm } from './peers/osrm.js';
import type { Valhalla } from './peers/valhalla.js';
import { run } from './programs.js';
import { quantile } from './rounds.js';
import { untilServed } from './swaps.js';
import { printRow } from './table.js';

/** Small imports vary too much to be timed once. */
const MOST_ROUNDS = 7;
const ENOUGH_SECONDS = 40;

/** Into the folder of a server that is running, and has another map. */
async function importOnce(
  extract: string,
  map: string,
): Promise<Record<'seconds' | 'untilLive' | 'withStart' | 'peak', number>> {
  const folder = join(dirname(map), 'served');
  mkdirSync(folder, { recursive: true });
  await run(process.execPath, [CLI, 'import', SAMPLE, '--out', join(folder, 'sample.db')]);
  const { service } = await startMilepost(folder);
  const started = performance.now();
  const own = await run(process.execPath, [CLI, 'import', extract, '--out', join(folder, 'map.db')]);
  await untilServed(service, 'map');
  const untilLive = (performance.now() - started) / 1000;
  await service.stop();
  copyFileSync(join(folder, 'map.db'), map);
  rmSync(folder, { recursive: true });
  const fresh = (await startMilepost(map)).service;
  await fresh.stop();
  return { seconds: own.seconds, untilLive, withStart: own.seconds + fresh.startSeconds, peak: own.peakMegabytes };
}

export async function benchImport(extract: string, map: string, osrm?: Osrm, valhalla?: Valhalla): Promise<void> {
  const rounds = [];
  for (
    const started = performance.now();
    rounds.length < MOST_ROUNDS && performance.now() - started < 1000 * ENOUGH_SECONDS;
  ) {
    const own = await importOnce(extract, map);
    const peer = await osrm?.import(extract);
    rounds.push({ ...own, peerSeconds: peer?.seconds ?? NaN, peerPeak: peer?.peakMegabytes ?? NaN });
  }
  const all = rounds;
  const median = (name: keyof (typeof all)[number]): number =>
    quantile(
      all.map((round) => round[name]),
      0.5,
    );
  const byValhalla = await valhalla?.import(extract).catch((error: unknown) => {
    console.error(messageOf(error));
    return undefined;
  });
  const byOsrm = { name: 'OSRM extract, partition, customize', value: osrm && median('peerSeconds') };
  printRow('Import, start to exit', 's', median('seconds'), byOsrm);
  printRow('Import, until a running server has it in use', 's', median('untilLive'), byOsrm);
  printRow("Import, and a new server's start", 's', median('withStart'), byOsrm);
  printRow("Import, and a new server's start", 's', median('withStart'), {
    name: 'Valhalla',
    value: byValhalla?.seconds,
  });
  printRow('Import, peak memory', 'MB', median('peak'), { name: 'osrm-extract', value: osrm && median('peerPeak') });
  printRow('Map file', 'MB', statSync(map).size / 1e6, {
    name: "Valhalla's tiles",
    value: byValhalla && valhalla?.megabytes,
  });
  await osrm?.contract();
}
