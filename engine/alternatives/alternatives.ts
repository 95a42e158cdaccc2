import type { Query } from '../queries/query.js';
import type { Trip, TripPlanner } from '../queries/trip.js';

export function findAlternatives(query: Query, planner: TripPlanner, best: Trip, count: number): Trip[] {
  throw new Error(`Not written yet: ${String([query, planner, best, count].length)}`);
}
