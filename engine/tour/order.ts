import { exactOrder, isSmall } from './exact.js';
import type { TourProblem } from './problem.js';
import { searchedOrder } from './search.js';

export type { TourProblem };

/**
 * The stops in order, from stop 0 to the last stop, or undefined if no order with a finite cost was found.
 * Small problems are solved exactly. `effort` multiplies the work spent on the rest, and below 1 makes fewer count as small.
 */
export function bestOrder(problem: TourProblem, effort = 1): number[] | undefined {
  return isSmall(problem, effort) ? exactOrder(problem) : searchedOrder(problem, effort);
}
