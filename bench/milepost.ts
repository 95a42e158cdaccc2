import { fileURLToPath } from 'node:url';
import { MilepostError } from '../engine/errors.js';
import type { Point } from '../engine/queries/requests.js';
import type { Trip } from './trips.js';

export const CLI = fileURLToPath(new URL('../cli/main.js', import.meta.url));
export const SAMPLE = fileURLToPath(new URL('../../data/helsinki.osm.pbf', import.meta.url));

export const pointText = ({ lat, lon }: Point): string => `${lat},${lon}`;

export function routePath([from, to]: Trip, withLine: boolean): string {
  return `/route?from=${pointText(from)}&to=${pointText(to)}${withLine ? '' : '&geometry=false'}`;
}

/** Some random trips have no route, and the time that it takes to say so counts. */
export function unlessNoRoute<Result>(find: () => Result): Result | undefined {
  try {
    return find();
  } catch (error) {
    if (error instanceof MilepostError && error.code === 'no_route') return undefined;
    throw error;
  }
}
