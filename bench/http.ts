import type { Route } from '../engine/queries/responses.js';
import type { Router } from '../engine/router.js';
import { Connection, MOST_REQUESTS_PER_CONNECTION } from './connection.js';
import { CLI, routePath, unlessNoRoute } from './milepost.js';
import { Osrm } from './peers/osrm.js';
import { Service } from './programs.js';
import { race, type Side, timeEach } from './rounds.js';
import { printRow } from './table.js';
import type { Trip, Trips } from './trips.js';

const PLAN = { warmUpRounds: 10, rounds: 15 };
const LOAD_PLAN = { warmUpRounds: 1, rounds: 5 };
const CONNECTIONS = 16;
const CHECKED_TRIPS = 500;
/** Of those, how many A* answers again. */
const VERIFIED_TRIPS = 50;

interface Contender {
  service: Service;
  path: (trip: Trip, withLine: boolean) => string;
}

function onOneConnection({ service, path }: Contender, withLine: boolean): Side<Trip> {
  return async (trips) => {
    const connection = await Connection.open(service.port);
    const times = await timeEach((url: string) => connection.get(url))(trips.map((trip) => path(trip, withLine)));
    connection.close();
    return times;
  };
}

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

async function replies<Reply>({ service, path }: Contender, trips: Trip[]): Promise<Reply[]> {
  const connection = await Connection.open(service.port);
  const bodies: Reply[] = [];
  for (const trip of trips) {
    await connection.get(path(trip, true));
    bodies.push(JSON.parse(connection.body) as Reply);
  }
  connection.close();
  return bodies;
}

/** Fails on a cost that A* does not confirm, and reports how many routes are about as long as OSRM's. */
async function checkAnswers(router: Router, trips: Trip[], own: Contender, peer: Contender | undefined): Promise<void> {
  const routes = await replies<Partial<Route>>(own, trips);
  trips.slice(0, VERIFIED_TRIPS).forEach((points, index) => {
    const expected = unlessNoRoute(() => router.route({ points, algorithm: 'astar' }));
    if (routes[index].cost !== expected?.cost) throw new Error(`Wrong answer to ${routePath(points, true)}`);
  });
  if (!peer) return;
  const peerRoutes = await replies<{ routes?: { distance: number }[] }>(peer, trips);
  const lengths = peerRoutes.flatMap((reply, index) =>
    reply.routes ? [[reply.routes[0].distance, routes[index].distance ?? NaN]] : [],
  );
  const alike = lengths.filter(([meters, kilometers]) => Math.abs(kilometers * 1000 - meters) <= 0.1 * meters);
  printRow("Routes within 10% of OSRM's length", '%', (100 * alike.length) / lengths.length);
}

export async function benchHttp(map: string, router: Router, trips: Trips, osrm: Osrm | undefined): Promise<void> {
  const own = {
    service: await Service.start(process.execPath, (port) => [CLI, 'serve', map, '--port', port]),
    path: routePath,
  };
  const peer = osrm && {
    service: await osrm.serve(),
    path: (trip: Trip, withLine: boolean) => Osrm.path(trip, withLine),
  };
  const contenders = peer ? [own, peer] : [own];
  const compare = (measure: string, unit: string, [value, peerValue]: number[]): void => {
    printRow(measure, unit, value, { name: 'OSRM CH', value: peerValue });
  };
  const time = async (measure: string, withLine: boolean, kind: 'anywhere' | 'short'): Promise<number[]> => {
    const sides = contenders.map((contender) => onOneConnection(contender, withLine));
    const timings = await race(sides, () => trips[kind](MOST_REQUESTS_PER_CONNECTION), PLAN);
    compare(
      measure,
      'ms',
      timings.map(({ milliseconds }) => milliseconds),
    );
    return timings.map(({ p99 }) => p99);
  };

  await checkAnswers(router, trips.anywhere(CHECKED_TRIPS), own, peer);
  await time('HTTP route, summary only', false, 'anywhere');
  const cpuBefore = contenders.map(({ service }) => service.cpuMilliseconds);
  const p99 = await time('HTTP route with its line', true, 'anywhere');
  const requests = (PLAN.warmUpRounds + PLAN.rounds) * MOST_REQUESTS_PER_CONNECTION;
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
