import type { HierarchyColumns } from '../map/format.js';
import type { AStar } from '../search/astar.js';
import {
  floorTerminals,
  meetsClosure,
  type Outcome,
  type Problem,
  retrace,
  targetCost,
  type Terminal,
} from '../search/search.js';
import { isWalledIn } from '../search/walled-in.js';
import { HierarchyBound } from './bound.js';
import type { LiveMetric } from './live-metric.js';
import { HierarchyQuery } from './query.js';

/** Enough for A* to find most ways round a closure. */
const QUICK_SEARCH_VERTICES = 2000;

/** Exact searches with a computed metric, whatever it still lacks of the true costs. */
export class LiveSearch {
  private readonly query: HierarchyQuery;
  private lazyBound?: HierarchyBound;

  constructor(
    private readonly shape: HierarchyColumns,
    private readonly aStar: () => AStar,
  ) {
    this.query = new HierarchyQuery(shape);
  }

  /** The direct query where its answer is certain, and otherwise A*. */
  direct(problem: Problem, live: LiveMetric): Outcome {
    const outcome = this.quickly(problem, live);
    if (!outcome.gaveUp || problem.mostSettled !== undefined) return outcome;
    const isSealed = isWalledIn(problem, (toGate) => this.quickly(toGate, live));
    return isSealed ? { ...outcome, gaveUp: false } : this.bounded(problem, live);
  }

  /** A* with the metric as its bound if that holds for the trip, and otherwise with the floor. */
  bounded(problem: Problem, live: LiveMetric): Outcome {
    const search = (terminals: Terminal[], weight: Int32Array): Outcome => {
      const bound = (this.lazyBound ??= new HierarchyBound(this.shape)).toward(terminals, weight);
      return this.aStar().search(problem, bound, 'astar-hierarchy');
    };
    if (live.metric && live.isSettled && live.isBoundFor(problem, 0)) {
      const outcome = search(this.terminals(problem, live), live.metric.weight);
      if (outcome.gaveUp || live.isBoundFor(problem, outcome.path?.cost ?? problem.ceiling)) return outcome;
    }
    return search(floorTerminals(problem), live.floor as Int32Array);
  }

  /** May give up. */
  private quickly(problem: Problem, live: LiveMetric): Outcome {
    if (live.metric && live.isBoundFor(problem, 0)) {
      const outcome = this.query.search(problem, this.terminals(problem, live), live.metric);
      if (this.isCertain(outcome, problem, live)) return outcome;
    }
    return this.bounded({ mostSettled: QUICK_SEARCH_VERTICES, ...problem }, live);
  }

  /** A lower bound's best path is the true best if it really costs what the bound says. */
  private isCertain({ path }: Outcome, problem: Problem, live: LiveMetric): boolean {
    if (!live.isBoundFor(problem, path?.cost ?? problem.ceiling)) return false;
    return !path || (live.isSettled && !meetsClosure(problem, path)) || retrace(problem, path).cost === path.cost;
  }

  private terminals({ targets }: Problem, { costs }: LiveMetric): Terminal[] {
    return targets.map((target) => ({ vertex: target.vertex, cost: targetCost(costs, target, 0) }));
  }
}
