import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { NONE } from '../engine/map/ids.js';
import { edgesOf } from '../engine/map/stretch.js';
import type { Route } from '../engine/queries/responses.js';
import { openMap, type Router } from '../engine/router.js';
import { Connection, MOST_REQUESTS_PER_CONNECTION } from './connection.js';
import { type Contender, HTTP_PLAN, onOneConnection, startMilepost, startOsrm, verify } from './contender.js';
import { unlessNoRoute } from './milepost.js';
import type { Osrm } from './peers/osrm.js';
import { quantile, race, type Side } from './rounds.js';
import { printRow } from './table.js';
import type { Trip, Trips } from './trips.js';

const ACTIVE_CLOSURES = 1000;
const DIVERSIONS = 41;
const WRITES_PER_SECOND = 20;
const REPEATS = 3;
const VERIFIED_TRIPS = 50;
const MS_PER_HOUR = 3_600_000;
const [SOON_END_HOURS, SOONEST_END_HOURS, LATEST_END_HOURS] = [0.25, 12, 48];
const WRITING_PLAN = { warmUpRounds: 1, rounds: 7 };
/** Long enough for a patch, so that one measure does not run into the next. */
const PAUSE_MS = 250;

const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));

async function medianOf(count: number, measure: () => Promise<number>): Promise<number> {
  const values: number[] = [];
  while (values.length < count) values.push(await measure());
  return quantile(values, 0.5);
}

/** Closes the middle way of a route, and times that and the request that gets the way round. */
async function timeDiversion(connection: Connection, own: Contender, trips: Trips): Promise<number> {
  const ways = async (trip: Trip): Promise<number[]> => {
    await connection.get(own.path(trip, true));
    return (JSON.parse(connection.body) as Partial<Route>).ways ?? [];
  };
  for (;;) {
    const [trip] = trips.anywhere(1);
    const usual = await ways(trip);
    if (usual.length < 3) continue;
    const way = usual[usual.length >> 1];
    const started = performance.now();
    await connection.write('PUT', '/closures/diversion', json({ way }));
    const diverted = await ways(trip);
    const milliseconds = performance.now() - started;
    if (diverted.includes(way)) throw new Error(`A route used way ${way} after it was closed`);
    await connection.write('DELETE', '/closures/diversion');
    await sleep(PAUSE_MS);
    if (diverted.length > 0) return milliseconds;
  }
}

/** A random street, every second one with an end time between `soonestHours` and two days from now. */
function closureBody(trips: Trips, index: number, soonestHours = SOONEST_END_HOURS): Buffer {
  const hours = soonestHours + trips.random() * (LATEST_END_HOURS - soonestHours);
  const until = index % 2 ? new Date(Date.now() + hours * MS_PER_HOUR).toISOString() : undefined;
  return json({ way: trips.map.graph.roads.roadWay[trips.street()], until });
}

/** Trips that have a route, if need be by moving a stop. */
function openTrips(router: Router, trips: Trips, count: number): Trip[] {
  const open: Trip[] = [];
  while (open.length < count) {
    const [points] = trips.anywhere(1);
    if (unlessNoRoute(() => router.route({ points, geometry: false }))) open.push(points);
  }
  return open;
}

/** Routes while another connection adds closures at a steady rate. */
function whileWriting(routes: Side<Trip>, writer: Connection, trips: Trips): Side<Trip> {
  let count = 0;
  return async (jobs) => {
    let writing = Promise.resolve();
    const write = (): void => {
      writing = writing.then(() => writer.write('POST', '/closures', closureBody(trips, count++)));
    };
    const timer = setInterval(write, 1000 / WRITES_PER_SECOND);
    write();
    const times = await routes(jobs);
    clearInterval(timer);
    await writing;
    await sleep(PAUSE_MS);
    return times;
  };
}

/** A speed for each drivable direction of every segment, as OSRM reads them. */
function everySegment({ map, random }: Trips): Buffer {
  const { roads, turns } = map.graph;
  const parts: Buffer[] = [];
  for (let road = 0; road < map.info.roads; road++) {
    const nodes = [...map.pointNode.subarray(roads.firstPoint[road], roads.firstPoint[road + 1])];
    const rows = edgesOf(road).flatMap((edge, isBackward) => {
      const path = isBackward ? nodes.toReversed() : nodes;
      const kmh = 10 + Math.floor(90 * random());
      return turns.edgeVertex[edge] === NONE
        ? []
        : path.slice(1).map((node, index) => `${path[index]},${node},${kmh}\n`);
    });
    parts.push(Buffer.from(rows.join('')));
  }
  return Buffer.concat(parts);
}

export async function benchClosures(map: string, trips: Trips, osrm: Osrm | undefined): Promise<void> {
  const folder = mkdtempSync(join(dirname(map), 'closures-'));
  const closureFile = join(folder, 'closures.sqlite');
  const own = await startMilepost(map, '--closures', closureFile);
  const connect = (): Promise<Connection> => Connection.open(own.service.port);
  const customizeSeconds = async (csv: Buffer): Promise<number | undefined> => {
    writeFileSync(join(folder, 'speeds.csv'), csv);
    return osrm && medianOf(REPEATS, () => osrm.customize(join(folder, 'speeds.csv')));
  };
  const csv = everySegment(trips);
  const routes = onOneConnection(own, true);
  await routes(trips.anywhere(5000));

  const oneRoad = await customizeSeconds(csv.subarray(0, csv.indexOf('\n') + 1));
  let connection = await connect();
  const diversion = await medianOf(DIVERSIONS, () => timeDiversion(connection, own, trips));
  printRow('Closure, to the first route round it', 'ms', diversion, {
    name: 'osrm-customize',
    value: oneRoad && 1000 * oneRoad,
  });

  connection.close();

  const compareWriting = async (measure: string): Promise<void> => {
    const writer = await connect();
    const [quiet, busy] = await race(
      [routes, whileWriting(routes, writer, trips)],
      () => trips.anywhere(2000),
      WRITING_PLAN,
    );
    writer.close();
    const name = 'Milepost, while none do';
    printRow(`${measure}, p99 while ${WRITES_PER_SECOND} more a second arrive`, 'ms', busy.p99, {
      name,
      value: quiet.p99,
    });
  };
  await compareWriting('HTTP route, few closures');
  const router = openMap(map, { closures: closureFile });
  for (const { id } of router.closures.list()) await router.closures.remove(id);
  const peer = osrm && (await startOsrm(osrm, 'MLD'));
  const sides = peer ? [routes, onOneConnection(peer, true)] : [routes];
  const closeStreets = async (soonestHours?: number): Promise<void> => {
    const writer = await connect();
    for (let index = 0; index < ACTIVE_CLOSURES; index++)
      await writer.write('PUT', `/closures/${index}`, closureBody(trips, index, soonestHours));
    writer.close();
    await sleep(PAUSE_MS);
    router.closures.get('0');
    router.prepare();
  };
  const compare = async (measure: string, nextTrips: () => Trip[]): Promise<void> => {
    // Drawn beforehand, because telling which trips are open takes routes of its own.
    const rounds = Array.from({ length: HTTP_PLAN.warmUpRounds + HTTP_PLAN.rounds }, nextTrips);
    const timings = await race(sides, () => rounds.pop() ?? [], HTTP_PLAN);
    printRow(measure, 'ms', timings[0].milliseconds, {
      name: 'OSRM MLD, with none',
      value: timings.at(1)?.milliseconds,
    });
  };
  await closeStreets(SOON_END_HOURS);
  await compare('HTTP route, 1,000 closures, some about to end', () =>
    openTrips(router, trips, MOST_REQUESTS_PER_CONNECTION),
  );
  await closeStreets();
  await compare('HTTP route, 1,000 closures', () => openTrips(router, trips, MOST_REQUESTS_PER_CONNECTION));
  await compare('The same, with trips that have no route', () => trips.anywhere(MOST_REQUESTS_PER_CONNECTION));
  await peer?.service.stop();

  await compareWriting('HTTP route, 1,000 closures');
  await verify(own, router, trips.anywhere(VERIFIED_TRIPS));
  router.close();

  const seconds = await medianOf(REPEATS, async () => {
    connection = await connect();
    const started = performance.now();
    await connection.write('PUT', '/speeds', csv, 'text/csv');
    connection.close();
    return (performance.now() - started) / 1000;
  });
  printRow('Server memory, with closures and speeds', 'MB', own.service.residentMegabytes);
  await own.service.stop();
  printRow('Speeds for every segment', 's', seconds, { name: 'osrm-customize', value: await customizeSeconds(csv) });
  rmSync(folder, { recursive: true });
}
