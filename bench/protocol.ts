// OSRM's own protocol: both servers get the same URLs.
import type { Route } from '../engine/queries/responses.js';
import type { Point } from '../engine/queries/requests.js';
import type { Router } from '../engine/router.js';
import { Connection, MOST_REQUESTS_PER_CONNECTION } from './connection.js';
import { type Contender, HTTP_PLAN, replies, startMilepost, startOsrm } from './contender.js';
import { unlessNoRoute } from './milepost.js';
import type { Osrm } from './peers/osrm.js';
import { type Plan, race, type Side, timeEach } from './rounds.js';
import { printRow } from './table.js';
import { type Coordinates, recoveredShare, recoveryOf, type SimulatedFix, simulateTrace } from './traces.js';
import type { Trip, Trips } from './trips.js';
import { compareTurns, type OsrmRoute } from './turns.js';

const SHORT_PLAN = { warmUpRounds: 10, rounds: 9 };
const COMPARED_TRIPS = 350;
const COMPARED_TRACES = 100;
/** OSRM's default limit. */
const MOST_FIXES = 100;

const pathFor = (service: string, points: Point[], options: string): string =>
  `/${service}/v1/driving/${points.map(({ lat, lon }) => `${lon.toFixed(6)},${lat.toFixed(6)}`).join(';')}?generate_hints=false&${options}`;

const matchPath = (fixes: SimulatedFix[]): string =>
  pathFor(
    'match',
    fixes,
    `overview=full&geometries=geojson&timestamps=${fixes.map(({ time }) => time).join(';')}&radiuses=${fixes.map(() => 10).join(';')}`,
  );

const onOneConnection =
  ({ service }: Contender): Side<string> =>
  async (paths) => {
    const connection = await Connection.open(service.port);
    const times = await timeEach((path: string) => connection.get(path))(paths);
    connection.close();
    return times;
  };

/** Trips with 10 m of noise and a fix every 10 s, each short enough for OSRM. */
function traces(router: Router, trips: Trips, count: number): { route: Route; fixes: SimulatedFix[] }[] {
  const found = [];
  for (let tries = 0; found.length < count; tries++) {
    const [points] = tries % 2 === 0 ? trips.anywhere(1) : trips.short(1);
    const route = unlessNoRoute(() => router.route({ points }));
    if (route && route.duration > 60 && route.duration < 10 * (MOST_FIXES - 1))
      found.push({
        route,
        fixes: simulateTrace(route, { noiseMeters: 10, intervalSeconds: 10, random: trips.random }),
      });
  }
  return found;
}

/** Fails on a duration that A* with the Haversine bound does not confirm. */
async function verify(own: Contender, router: Router, trips: Trip[]): Promise<void> {
  const path = (trip: Trip): string => pathFor('route', trip, 'overview=false');
  const answers = await replies<{ routes?: { duration: number }[] }>({ ...own, path }, trips);
  trips.forEach((points, index) => {
    if (
      answers[index].routes?.[0].duration !==
      unlessNoRoute(() => router.route({ points, algorithm: 'astar' }))?.duration
    )
      throw new Error(`Wrong answer to ${path(points)}`);
  });
}

async function compareDirections(contenders: Contender[], trips: Trip[]): Promise<void> {
  const path = (trip: Trip): string => pathFor('route', trip, 'steps=true&annotations=nodes&overview=false');
  const [own, peer] = await Promise.all(
    contenders.map((side) => replies<{ routes?: OsrmRoute[] }>({ ...side, path }, trips)),
  );
  const turns = own.flatMap(({ routes }, index) => {
    const theirs = peer[index].routes;
    return routes && theirs ? compareTurns(routes[0], theirs[0]) : [];
  });
  printRow(
    "Turns and roundabout exits that agree with OSRM's",
    '%',
    (100 * turns.filter(({ agrees }) => agrees).length) / turns.length,
  );
}

async function measureRecovery({ service }: Contender, drives: ReturnType<typeof traces>): Promise<void> {
  const connection = await Connection.open(service.port);
  const recoveries = [];
  for (const { route, fixes } of drives) {
    await connection.get(matchPath(fixes));
    const { matchings = [] } = JSON.parse(connection.body) as {
      matchings?: { geometry: { coordinates: Coordinates } }[];
    };
    recoveries.push(
      recoveryOf(
        route.geometry?.coordinates ?? [],
        matchings.map(({ geometry }) => geometry.coordinates),
      ),
    );
  }
  connection.close();
  printRow('Length of noisy traces recovered', '%', 100 * recoveredShare(recoveries).recovered);
}

export async function benchProtocol(map: string, router: Router, trips: Trips, osrm: Osrm | undefined): Promise<void> {
  const contenders = [await startMilepost(map), ...(osrm ? [await startOsrm(osrm, 'CH')] : [])];
  const time = async (measure: string, count: number, path: () => string, plan: Plan = SHORT_PLAN): Promise<void> => {
    const [own, peer] = (
      await race(contenders.map(onOneConnection), () => Array.from({ length: count }, path), plan)
    ).map(({ milliseconds }) => milliseconds);
    printRow(`OSRM protocol: ${measure}`, 'ms', own, { name: 'OSRM CH', value: peer });
  };
  const route = (options: string) => (): string => pathFor('route', trips.points(2), options);
  const table = (size: number) => (): string => pathFor('table', trips.points(size), 'annotations=duration,distance');

  await verify(contenders[0], router, trips.anywhere(20));
  await time('route, summary only', MOST_REQUESTS_PER_CONNECTION, route('overview=false'), HTTP_PLAN);
  await time('route with its line', MOST_REQUESTS_PER_CONNECTION, route('overview=full&geometries=geojson'));
  await time('route with steps', MOST_REQUESTS_PER_CONNECTION, route('steps=true'), HTTP_PLAN);
  await time('route with alternatives', 200, route('alternatives=true'));
  await time('nearest', MOST_REQUESTS_PER_CONNECTION, () => pathFor('nearest', trips.points(1), 'number=1'));
  await time('table, 25 x 25', 100, table(25), { warmUpRounds: 15, rounds: 7 });
  await time('table, 100 x 100', 10, table(100));
  await time('table, 1,000 x 1,000', 1, table(1000), { warmUpRounds: 2, rounds: 5 });
  await time('trip, 12 stops', 40, () => pathFor('trip', trips.points(12), 'steps=false'));
  await time('trip, 50 stops', 10, () => pathFor('trip', trips.points(50), 'steps=false'));
  await time('match', 10, () => matchPath(traces(router, trips, 1)[0].fixes));
  await measureRecovery(contenders[0], traces(router, trips, COMPARED_TRACES));
  if (osrm) await compareDirections(contenders, [...trips.anywhere(COMPARED_TRIPS), ...trips.short(COMPARED_TRIPS)]);
  for (const { service } of contenders) await service.stop();
}
