import type { Route } from '../engine/queries/responses.js';
import type { Router } from '../engine/router.js';
import { Connection } from './connection.js';
import { CLI, routePath, unlessNoRoute } from './milepost.js';
import { Osrm } from './peers/osrm.js';
import { Service } from './programs.js';
import { type Side, timeEach } from './rounds.js';
import type { Trip } from './trips.js';

export const HTTP_PLAN = { warmUpRounds: 10, rounds: 15 };

/** A server, and how to ask it for a route. */
export interface Contender {
  service: Service;
  path: (trip: Trip, withLine: boolean) => string;
}

export function onOneConnection({ service, path }: Contender, withLine: boolean): Side<Trip> {
  return async (trips) => {
    const connection = await Connection.open(service.port);
    const times = await timeEach((url: string) => connection.get(url))(trips.map((trip) => path(trip, withLine)));
    connection.close();
    return times;
  };
}

export async function replies<Reply>({ service, path }: Contender, trips: Trip[]): Promise<Reply[]> {
  const bodies: Reply[] = [];
  for (const trip of trips) {
    const connection = await Connection.open(service.port);
    await connection.get(path(trip, true));
    bodies.push(JSON.parse(connection.body) as Reply);
    connection.close();
  }
  return bodies;
}

export async function startMilepost(map: string, ...flags: string[]): Promise<Contender> {
  const args = (port: string): string[] => [CLI, 'serve', map, '--port', port, ...flags];
  return { service: await Service.start(process.execPath, args, { MILEPOST_TOKEN: '' }), path: routePath };
}

export async function startOsrm(osrm: Osrm, algorithm: 'CH' | 'MLD'): Promise<Contender> {
  return { service: await osrm.serve(algorithm), path: (trip, withLine) => Osrm.path(trip, withLine) };
}

/** Fails on a served cost that A* with the Haversine bound does not confirm. */
export async function verify(own: Contender, router: Router, trips: Trip[]): Promise<void> {
  const routes = await replies<Partial<Route>>(own, trips);
  trips.forEach((points, index) => {
    const expected = unlessNoRoute(() => router.route({ points, algorithm: 'astar' }));
    if (routes[index].cost !== expected?.cost) throw new Error(`Wrong answer to ${routePath(points, true)}`);
  });
}
