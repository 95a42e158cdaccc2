import { LOCAL_ZONE_PENALTY } from '../cost/cost-model.js';
import { NONE } from '../map/ids.js';
import type { Problem, Search, Source } from '../search/search.js';
import type { Candidate } from './candidate.js';

/** What the vertex at `step` adds to a path's cost, apart from penalties. */
export function drivingCostAt(passed: Source[], step: number): number {
  return (passed[step].cost - (step === 0 ? 0 : passed[step - 1].cost)) % LOCAL_ZONE_PENALTY;
}

/**
 * Whether a piece of the path that costs up to `span` may have a cheaper way between its ends. Such a piece would
 * reach past both ends of the plateau, so one search across that covers them all (the T-test of Abraham, Delling,
 * Goldberg and Werneck). `passed` are the path's vertices.
 */
export function hasShortCut(
  search: Search,
  problem: Problem,
  { path, plateauFirst, plateauLast }: Candidate,
  passed: Source[],
  span: number,
): boolean {
  let [from, to] = [plateauLast, plateauFirst];
  for (let cost = 0; from >= 0 && cost < span; from--) cost += drivingCostAt(passed, from);
  for (let cost = 0; to < passed.length && cost < span;) if (++to < passed.length) cost += drivingCostAt(passed, to);
  if (from >= plateauFirst || to <= plateauLast) return false;

  // A piece that reaches a stop may leave it, or come to it, in any direction.
  const { costs } = problem;
  const sources = from < 0 ? problem.sources : [passed[from]];
  if (to === passed.length) return search({ ...problem, sources, ceiling: path.cost }).path !== undefined;
  const { vertex, cost: ceiling } = passed[to];
  const targets = [{ vertex, turn: NONE, share: 1 }];
  return search({ costs, sources, targets, goal: costs.graph.endPosition(vertex), ceiling }).path !== undefined;
}
