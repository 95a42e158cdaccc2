import type { RouteRequest } from '../engine/queries/requests.js';
import type { Router } from '../engine/router.js';
import { CLI, pointText, unlessNoRoute } from './milepost.js';
import type { Valhalla } from './peers/valhalla.js';
import { run } from './programs.js';
import { race, type Side, timeEach } from './rounds.js';
import { printRow } from './table.js';
import type { Trip, Trips } from './trips.js';

const PLAN = { warmUpRounds: 2, rounds: 7 };

type Options = Omit<RouteRequest, 'points'>;

/** The measure, its options, and how many trips make a round. */
const VARIANTS: [string, Options, number][] = [
  ['Library route', {}, 2000],
  ['Library route, shortest', { optimize: 'distance' }, 2000],
  ['Library route, `astar-hierarchy`', { algorithm: 'astar-hierarchy' }, 500],
  ['Library route, `astar`', { algorithm: 'astar' }, 30],
  ['Library route, `astar` with weight 2', { heuristicWeight: 2 }, 30],
  ['Library route, `dijkstra`', { algorithm: 'dijkstra' }, 30],
];

export async function benchLibrary(router: Router, trips: Trips, valhalla: Valhalla | undefined): Promise<void> {
  const side = (options: Options): Side<Trip> =>
    timeEach((points) => unlessNoRoute(() => router.route({ points, ...options })));
  for (const [measure, options, count] of VARIANTS) {
    const [{ milliseconds }] = await race([side(options)], () => trips.anywhere(count), PLAN);
    printRow(measure, 'ms', milliseconds);
  }
  const sides = valhalla?.hasTiles ? [side({}), timeEach<Trip>(valhalla.open().route)] : [side({})];
  const timings = await race(sides, () => trips.anywhere(50), PLAN);
  printRow('Library route, between rounds of the peer', 'ms', timings[0].milliseconds, {
    name: 'Valhalla, in process',
    value: timings.at(1)?.milliseconds,
  });
}

export async function benchCommandLine(map: string, router: Router, trips: Trips): Promise<void> {
  const command = timeEach((trip: Trip) => run(process.execPath, [CLI, 'route', map, ...trip.map(pointText)]));
  const routable = (): Trip[] => trips.anywhere(50).filter((points) => unlessNoRoute(() => router.route({ points })));
  const [{ milliseconds }] = await race([command], () => routable().slice(0, 3), PLAN);
  printRow('`milepost route`, start to exit', 'ms', milliseconds);
}
