import type { Route } from '../engine/queries/responses.js';
import type { Router } from '../engine/router.js';
import { MOST_REQUESTS_PER_CONNECTION } from './connection.js';
import { type Contender, HTTP_PLAN, onOneConnection, replies, startMilepost, startOsrm, verify } from './contender.js';
import type { Osrm } from './peers/osrm.js';
import { race, type Side } from './rounds.js';
import { printRow } from './table.js';
import type { Trip, Trips } from './trips.js';

const LOAD_PLAN = { warmUpRounds: 1, rounds: 5 };
const CONNECTIONS = 16;
const COMPARED_TRIPS = 2000;
const VERIFIED_TRIPS = 50;

function onManyConnections(contender: Contender): Side<Trip> {
  return async (trips) => {
    const started = performance.now();
    const shares = Array.from({ length: CONNECTIONS }, (_, share) =>
      trips.filter((_trip, index) => index % CONNECTIONS === share),
    );
    await Promise.all(shares.map(async (share) => onOneConnection(contender, true)(share)));
    return [(performance.now() - started) / trips.length];
  };
}

async function compareLengths(trips: Trip[], own: Contender, peer: Contender): Promise<void> {
  const routes = await replies<Partial<Route>>(own, trips);
  const peerRoutes = await replies<{ routes?: { distance: number }[] }>(peer, trips);
  const lengths = peerRoutes.flatMap((reply, index) =>
    reply.routes ? [[reply.routes[0].distance, routes[index].distance ?? NaN]] : [],
  );
  const alike = lengths.filter(([meters, kilometers]) => Math.abs(kilometers * 1000 - meters) <= 0.1 * meters);
  printRow("Routes within 10% of OSRM's length", '%', (100 * alike.length) / lengths.length);
}

export async function benchHttp(map: string, router: Router, trips: Trips, osrm: Osrm | undefined): Promise<void> {
  const own = await startMilepost(map);
  const peer = osrm && (await startOsrm(osrm, 'CH'));
  const contenders = peer ? [own, peer] : [own];
  const compare = (measure: string, unit: string, [value, peerValue]: number[]): void => {
    printRow(measure, unit, value, { name: 'OSRM CH', value: peerValue });
  };
  const time = async (measure: string, withLine: boolean, kind: 'anywhere' | 'short'): Promise<number[]> => {
    const sides = contenders.map((contender) => onOneConnection(contender, withLine));
    const timings = await race(sides, () => trips[kind](MOST_REQUESTS_PER_CONNECTION), HTTP_PLAN);
    compare(
      measure,
      'ms',
      timings.map(({ milliseconds }) => milliseconds),
    );
    return timings.map(({ p99 }) => p99);
  };

  await verify(own, router, trips.anywhere(VERIFIED_TRIPS));
  if (peer) await compareLengths(trips.anywhere(COMPARED_TRIPS), own, peer);
  await time('HTTP route, summary only', false, 'anywhere');
  const cpuBefore = contenders.map(({ service }) => service.cpuMilliseconds);
  const p99 = await time('HTTP route with its line', true, 'anywhere');
  const requests = (HTTP_PLAN.warmUpRounds + HTTP_PLAN.rounds) * MOST_REQUESTS_PER_CONNECTION;
  compare('The same, p99', 'ms', p99);
  compare(
    'The same, server CPU time',
    'ms',
    contenders.map(({ service }, side) => (service.cpuMilliseconds - cpuBefore[side]) / requests),
  );
  const loaded = await race(
    contenders.map(onManyConnections),
    () => trips.anywhere(CONNECTIONS * MOST_REQUESTS_PER_CONNECTION),
    LOAD_PLAN,
  );
  compare(
    `The same, on ${CONNECTIONS} connections`,
    'routes/s',
    loaded.map(({ milliseconds }) => 1000 / milliseconds),
  );
  await time('HTTP route with its line, short trips', true, 'short');
  compare(
    'Server memory',
    'MB',
    contenders.map(({ service }) => service.residentMegabytes),
  );
  compare(
    'Server start',
    's',
    contenders.map(({ service }) => service.startSeconds),
  );
  for (const { service } of contenders) await service.stop();
}
