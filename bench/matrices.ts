import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Point, RouteRequest } from '../engine/queries/requests.js';
import type { Matrix } from '../engine/queries/responses.js';
import type { Router } from '../engine/router.js';
import { Connection, MOST_REQUESTS_PER_CONNECTION } from './connection.js';
import { type Contender, onOneConnection, startMilepost, startOsrm } from './contender.js';
import { CLI, unlessNoRoute } from './milepost.js';
import { Osrm } from './peers/osrm.js';
import { run } from './programs.js';
import { quantile, race, type Side, timeEach } from './rounds.js';
import { printRow } from './table.js';
import type { Trips } from './trips.js';

/** The points a side, and the matrices in a round. */
const MATRICES = [
  [25, 400],
  [100, 20],
  [1000, 1],
];
const PLAN = { warmUpRounds: 6, rounds: 9 };
const VERIFIED_CELLS = 200;
const BATCH_TRIPS = 100_000;
const TRUCK_COUNT = 100;

const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));

function asking(
  { service }: Contender,
  ask: (connection: Connection, points: Point[]) => Promise<void>,
): Side<Point[]> {
  return async (jobs) => {
    const connection = await Connection.open(service.port);
    const times = await timeEach((points: Point[]) => ask(connection, points))(jobs);
    connection.close();
    return times;
  };
}

/** A depot, and points that have a route from it and back. */
function connectedStops(router: Router, trips: Trips, count: number): Point[] {
  for (;;) {
    const [depot, ...others] = trips.points(2 * count);
    const stops = others.filter((stop) =>
      unlessNoRoute(() => router.route({ points: [depot, stop, depot], geometry: false })),
    );
    if (stops.length >= count) return [depot, ...stops].slice(0, count);
  }
}

/** Fails on a served cell that is not what the route between its points gives, unless a rule changes on the way. */
async function verifyMatrix(
  own: Contender,
  router: Router,
  trips: Trips,
  options: Partial<RouteRequest> = {},
): Promise<void> {
  const points = trips.points(100);
  const connection = await Connection.open(own.service.port);
  await connection.write('POST', '/matrix', json({ sources: points, ...options }));
  const { durations, notices } = JSON.parse(connection.body) as Matrix;
  connection.close();
  const changesAt = Date.parse(notices.find(({ at }) => at)?.at ?? '');
  for (let count = 0; count < VERIFIED_CELLS; count++) {
    const [from, to] = [0, 1].map(() => Math.floor(trips.random() * points.length));
    const route = unlessNoRoute(() => router.route({ points: [points[from], points[to]], ...options }));
    const arrivesAt = route ? Date.parse(route.points[1].arriveAt ?? '') : Infinity;
    if (arrivesAt >= changesAt) continue;
    if (durations[from][to] !== (route?.duration ?? null)) throw new Error(`Wrong cell ${from},${to}`);
  }
}

/** The p99 of routes while another connection asks for one large matrix after another. */
async function routesBesideMatrices(own: Contender, trips: Trips): Promise<void> {
  const routes = onOneConnection(own, true);
  await routes(trips.anywhere(5000));
  const quiet = await routes(trips.anywhere(5000));
  const connection = await Connection.open(own.service.port);
  const matrix = connection.write('POST', '/matrix', json({ sources: trips.points(5000) }));
  const started = performance.now();
  let seconds = 0;
  void matrix.then(() => (seconds = (performance.now() - started) / 1000));
  const busy: number[] = [];
  while (seconds === 0) busy.push(...(await routes(trips.anywhere(200))));
  connection.close();
  printRow('HTTP matrix, 5,000 x 5,000, beside routes', 's', seconds);
  printRow('HTTP route, p99 meanwhile', 'ms', quantile(busy, 0.99), {
    name: 'Milepost, alone',
    value: quantile(quiet, 0.99),
  });
}

async function manyTrucks(own: Contender, trips: Trips): Promise<void> {
  const connection = await Connection.open(own.service.port);
  for (const count of [1, 2]) {
    for (let truck = 0; truck < TRUCK_COUNT; truck++) {
      const vehicle = trips.truck();
      await connection.write('POST', '/matrix', json({ sources: trips.points(10), vehicle }));
      await connection.write('POST', '/route', json({ points: trips.points(2), vehicle })).catch(() => undefined);
    }
    await sleep(1000);
    printRow(`Server memory, after matrices for ${count * TRUCK_COUNT} trucks`, 'MB', own.service.residentMegabytes);
  }
  connection.close();
}

export async function benchMatrices(map: string, router: Router, trips: Trips, osrm: Osrm | undefined): Promise<void> {
  const own = await startMilepost(map);
  const peer = osrm && (await startOsrm(osrm, 'CH'));
  const sides = [
    asking(own, (connection, sources) => connection.write('POST', '/matrix', json({ sources }))),
    ...(peer ? [asking(peer, (connection, points) => connection.getOk(Osrm.tablePath(points)))] : []),
  ];
  for (const [size, count] of MATRICES) {
    const timings = await race(sides, () => Array.from({ length: count }, () => trips.points(size)), PLAN);
    const side = size.toLocaleString('en');
    printRow(`HTTP matrix, ${side} x ${side}`, 'ms', timings[0].milliseconds, {
      name: 'OSRM CH',
      value: timings.at(1)?.milliseconds,
    });
  }
  await peer?.service.stop();
  printRow('Server memory, after those', 'MB', own.service.residentMegabytes);

  const alone = async (measure: string, path: string, request: () => object): Promise<void> => {
    const connection = await Connection.open(own.service.port);
    const side = timeEach((body: Buffer) => connection.write('POST', path, body));
    const [{ milliseconds }] = await race([side], () => [json(request())], { warmUpRounds: 1, rounds: 3 });
    connection.close();
    printRow(measure, 'ms', milliseconds);
  };
  await alone('HTTP matrix, 1 x 100,000', '/matrix', () => ({
    sources: trips.points(1),
    targets: trips.points(100_000),
  }));
  for (const count of [12, 100, 500]) {
    await alone(`HTTP tour, ${count} stops`, '/tour', () => ({ points: connectedStops(router, trips, count) }));
  }
  await routesBesideMatrices(own, trips);
  const departAt = '2027-03-02T01:00';
  await verifyMatrix(own, router, trips, { departAt });
  await verifyMatrix(own, router, trips, { departAt, vehicle: 'truck' });
  await own.service.stop();

  const fresh = await startMilepost(map);
  await manyTrucks(fresh, trips);
  await fresh.service.stop();
}

export async function benchBatch(map: string, trips: Trips, osrm: Osrm | undefined): Promise<void> {
  const all = trips.anywhere(BATCH_TRIPS);
  const [file, out] = ['trips.csv', 'routed.csv'].map((name) => join(dirname(map), name));
  const rows = all.map(([from, to], index) => `${index},${from.lat},${from.lon},${to.lat},${to.lon}\n`);
  writeFileSync(file, `id,from_lat,from_lon,to_lat,to_lon\n${rows.join('')}`);
  const { seconds } = await run(process.execPath, [CLI, 'batch', map, file, '--out', out]);

  let peerSeconds: number | undefined;
  if (osrm) {
    const peer = await startOsrm(osrm, 'CH');
    const started = performance.now();
    for (let start = 0; start < all.length; start += MOST_REQUESTS_PER_CONNECTION)
      await onOneConnection(peer, false)(all.slice(start, start + MOST_REQUESTS_PER_CONNECTION));
    peerSeconds = (performance.now() - started) / 1000;
    await peer.service.stop();
  }
  printRow('`milepost batch`, 100,000 trips, start to exit', 's', seconds, {
    name: 'OSRM CH, over HTTP',
    value: peerSeconds,
  });
}
