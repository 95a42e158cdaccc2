// Trucks and isochrones, in process on both sides.
import type { Point } from '../engine/queries/requests.js';
import { openMap } from '../engine/router.js';
import { unlessNoRoute } from './milepost.js';
import type { Valhalla } from './peers/valhalla.js';
import { type Plan, race, timeEach } from './rounds.js';
import { printRow } from './table.js';
import type { Trips, Truck } from './trips.js';

const VERIFIED_TRIPS = 30;
const ISOCHRONE_MINUTES = 15;

interface Job {
  points: Point[];
  vehicle: Truck;
}

type Work = (job: Job) => unknown;

export async function benchTrucks(map: string, trips: Trips, valhalla: Valhalla | undefined): Promise<void> {
  const router = openMap(map);
  router.prepare();
  const peer = valhalla?.hasTiles ? valhalla.open() : undefined;
  const jobs = (count: number, size: number, vehicle?: Truck) => (): Job[] =>
    Array.from({ length: count }, () => ({ points: trips.points(size), vehicle: vehicle ?? trips.truck() }));
  const report = (measure: string, own: number, value: number | undefined): void => {
    printRow(measure, 'ms', own, { name: 'Valhalla, in process', value });
  };
  const compare = async (
    measure: string,
    own: Work,
    theirs: Work,
    next: () => Job[],
    plan: Plan,
  ): Promise<number | undefined> => {
    const timings = await race([timeEach(own), ...(peer ? [timeEach(theirs)] : [])], next, plan);
    report(measure, timings[0].milliseconds, timings.at(1)?.milliseconds);
    return timings.at(1)?.milliseconds;
  };

  const route = (job: Job, algorithm?: 'astar'): number | undefined =>
    unlessNoRoute(() => router.route({ ...job, algorithm }))?.cost;
  // The first routes of any truck prepare what all trucks share.
  for (const job of jobs(1000, 2)()) route(job);
  const peerRoute: Work = ({ points, vehicle }) => peer?.route(points, vehicle);
  await compare('Truck route, dimensions not seen before', route, peerRoute, jobs(100, 2), {
    warmUpRounds: 1,
    rounds: 7,
  });
  for (const job of jobs(VERIFIED_TRIPS, 2)()) {
    if (route(job) !== route(job, 'astar')) throw new Error(`Wrong answer to ${JSON.stringify(job)}`);
  }

  const matrix: Work = ({ points, vehicle }) => router.matrix({ sources: points, vehicle });
  const peerMatrix: Work = ({ points, vehicle }) => peer?.matrix(points, vehicle);
  const [recurring] = await race([timeEach(matrix)], jobs(10, 100, trips.truck()), { warmUpRounds: 5, rounds: 7 });
  // A top speed of its own makes each truck unlike any before it, even where the map's limits would not.
  const unseen = (): Job[] => jobs(1, 100, { ...trips.truck(), topSpeed: 85 + 5 * trips.random() })();
  const peerMs = await compare('Truck matrix, 100 x 100, a new truck', matrix, peerMatrix, unseen, {
    warmUpRounds: 2,
    rounds: 5,
  });
  report('Truck matrix, 100 x 100, the same truck again', recurring.milliseconds, peerMs);
  const slow = (): Job[] => jobs(1, 100, { ...trips.truck(), topSpeed: 40 + 20 * trips.random() })();
  const [slowed] = await race([timeEach(matrix)], slow, { warmUpRounds: 0, rounds: 3 });
  printRow('Truck matrix, 100 x 100, a new top speed that binds', 'ms', slowed.milliseconds);

  await compare(
    `Isochrone, ${ISOCHRONE_MINUTES} minutes`,
    ({ points: [point] }) => router.isochrone({ point, minutes: ISOCHRONE_MINUTES }),
    ({ points: [point] }) => peer?.isochrone(point, ISOCHRONE_MINUTES),
    jobs(10, 1),
    { warmUpRounds: 2, rounds: 7 },
  );
  router.close();
}
