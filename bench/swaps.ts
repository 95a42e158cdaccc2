// A server with several maps, and with a map that is replaced under load.
import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { MapList, Router } from '../engine/router.js';
import { Connection, MOST_REQUESTS_PER_CONNECTION } from './connection.js';
import { type Contender, HTTP_PLAN, onOneConnection, replies, startMilepost, verify } from './contender.js';
import { CLI, SAMPLE } from './milepost.js';
import { run, type Service } from './programs.js';
import { quantile, race } from './rounds.js';
import { printRow } from './table.js';
import type { Trips } from './trips.js';

const POLL_MS = 5;
const SWAPS = 3;
const VERIFIED_TRIPS = 20;
/** For a replaced map's memory to go back to the system. */
const SETTLE_MS = 5000;

export async function untilServed({ port }: Service, name: string): Promise<void> {
  const connection = await Connection.open(port);
  for (;;) {
    await connection.getOk('/maps');
    if ((JSON.parse(connection.body) as MapList).maps.some((map) => map.name === name)) break;
    await sleep(POLL_MS);
  }
  connection.close();
}

/** Routes without a pause until the server says that it has swapped. Fails on any reply but a route or `no_route`. */
async function swapUnderLoad(
  own: Contender,
  map: string,
  folder: string,
  trips: Trips,
): Promise<{ seconds: number; times: number[] }> {
  await copyFile(map, join(folder, '.next'));
  const said = own.service.output.length;
  const times: number[] = [];
  const started = performance.now();
  renameSync(join(folder, '.next'), join(folder, 'map.db'));
  while (!own.service.output.includes('replaced', said)) {
    const asked = performance.now();
    const [{ code = 'no_route' }] = await replies<{ code?: string }>(own, trips.anywhere(1));
    if (code !== 'no_route') throw new Error(`A request failed in a swap: ${code}`);
    times.push(performance.now() - asked);
  }
  return { seconds: (performance.now() - started) / 1000, times };
}

export async function benchSwaps(map: string, router: Router, trips: Trips): Promise<void> {
  const folder = join(dirname(map), 'served');
  mkdirSync(folder, { recursive: true });
  await copyFile(map, join(folder, 'map.db'));
  await run(process.execPath, [CLI, 'import', SAMPLE, '--out', join(folder, 'sample.db')]);
  const [own, alone] = [await startMilepost(folder), await startMilepost(map)];
  const sides = [own, alone].map((contender) => onOneConnection(contender, true));
  const [several, one] = await race(sides, () => trips.anywhere(MOST_REQUESTS_PER_CONNECTION), HTTP_PLAN);
  await alone.service.stop();
  printRow('HTTP route, on a server with two maps', 'ms', several.milliseconds, {
    name: 'Milepost, with one',
    value: one.milliseconds,
  });

  const before = own.service.residentMegabytes;
  const swaps = [];
  for (let swap = 0; swap < SWAPS; swap++) {
    swaps.push(await swapUnderLoad(own, map, folder, trips));
    await sleep(SETTLE_MS);
  }
  const times = swaps.flatMap((swap) => swap.times);
  printRow(
    'Map swap under load',
    's',
    quantile(
      swaps.map(({ seconds }) => seconds),
      0.5,
    ),
  );
  printRow('HTTP route, slowest meanwhile', 'ms', quantile(times, 1));
  printRow(`Server memory, after ${SWAPS} swaps`, 'MB', own.service.residentMegabytes, {
    name: 'Milepost, before',
    value: before,
  });
  await verify(own, router, trips.anywhere(VERIFIED_TRIPS));
  await own.service.stop();
  rmSync(folder, { recursive: true });
}
