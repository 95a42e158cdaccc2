import type { Engine } from '../queries/query.js';
import type { Plan } from '../queries/route.js';
import type { Match } from './api.js';

/** One unbroken drive. */
export interface Matching extends Plan {
  /** The index in the request of the fix at each of `trip.places`. */
  fixes: number[];
  /** From 0 to 1. */
  confidence: number;
}

/** In the order driven. It validates the request. */
export function planMatch(engine: Engine, request: unknown): Matching[] {
  throw new Error(`Not written yet: ${String([engine, request].length)}`);
}

export function findMatch(engine: Engine, request: unknown): Match {
  throw new Error(`Not written yet: ${String(planMatch(engine, request).length)}`);
}
