import { INFINITE } from '../cost/cost-model.js';
import type { RoadMap } from '../map/road-map.js';
import type { AStar, Bound } from '../search/astar.js';
import type { BackwardSearch } from '../search/backward.js';
import { haversineBound } from '../search/haversine-bound.js';
import type { Visitor } from '../search/labels.js';
import { findPerimeter, type Perimeter } from '../search/perimeter.js';
import {
  floorTerminals,
  type Outcome,
  type Problem,
  retrace,
  surelyCostsAsUnder,
  targetCost,
  type Terminal,
} from '../search/search.js';
import { HierarchyBound } from './bound.js';
import type { LiveMetric } from './live-metric.js';
import { HierarchyQuery } from './query.js';

/** Enough for A* to find most ways round a closure or a low bridge. */
const QUICK_SEARCH_VERTICES = 2000;
/** Each further try may settle this many times more. */
const GROWTH = 16;
/** A perimeter is looked for with this share of what A* may then spend. */
const PERIMETER_SHARE = 0.02;

/** What there is for a problem's cost model. */
export interface Weights {
  live: LiveMetric | undefined;
  /** A lower bound for any trip of any vehicle of its type. */
  floor(): Int32Array | undefined;
}

export interface Scratch {
  aStar: AStar;
  backward: BackwardSearch;
}

export function terminalsUnder({ costs }: LiveMetric, { targets }: Problem): Terminal[] {
  return targets.map((target) => ({ vertex: target.vertex, cost: targetCost(costs, target, 0) }));
}

/** The metric, if it is a lower bound for every path below the problem's ceiling. */
export function liveBelow(problem: Problem, live: LiveMetric | undefined): LiveMetric | undefined {
  return live?.isSettled && live.isBoundFor(problem, problem.ceiling) ? live : undefined;
}

/** Exact searches with whatever weights there are, however far they fall short of the true costs. */
export class LiveSearch {
  private lazyQuery?: HierarchyQuery;
  private lazyBound?: HierarchyBound;

  constructor(
    private readonly map: RoadMap,
    private readonly scratch: Scratch,
  ) {}

  get query(): HierarchyQuery {
    return (this.lazyQuery ??= new HierarchyQuery(this.map.hierarchy));
  }

  /** The direct query where its answer is certain, and otherwise A*. */
  direct(problem: Problem, weights: Weights): Outcome {
    return this.certain(problem, weights) ?? this.bounded(problem, weights);
  }

  /** A*, which before each ever longer try looks whether the targets are sealed off. */
  bounded(problem: Problem, weights: Weights): Outcome {
    const toGate = (gate: Problem): Outcome =>
      this.certain(gate, weights) ?? this.attempt({ ...gate, mostSettled: QUICK_SEARCH_VERTICES }, weights);
    const { mostSettled: limit = Infinity, costs } = problem;
    for (let [mostSettled, spent] = [QUICK_SEARCH_VERTICES, 0]; ; mostSettled *= GROWTH) {
      // The floor knows of everything that stops a whole family.
      const isForeseen = costs.conditions.departAt === undefined && !costs.conditions.barred;
      const perimeter = isForeseen
        ? undefined
        : findPerimeter(problem, this.scratch.backward, toGate, PERIMETER_SHARE * mostSettled);
      const outcome = this.attempt({ ...problem, mostSettled: Math.min(mostSettled, limit) }, weights, perimeter);
      spent = outcome.settled += spent;
      if (!outcome.gaveUp || mostSettled >= limit) return outcome;
    }
  }

  /** Settles each vertex that a path below the ceiling may pass, and leaves the tree in A*'s labels. */
  explore(problem: Problem, weights: Weights, visit: Visitor): Outcome {
    const live = liveBelow(problem, weights.live);
    const weight = live?.metric?.weight ?? weights.floor();
    const terminals = live ? terminalsUnder(live, problem) : floorTerminals(problem);
    const bound = weight ? this.bound.toward(terminals, weight) : haversineBound(problem, 1);
    return this.scratch.aStar.search({ ...problem, targets: [] }, bound, weight ? 'astar-hierarchy' : 'astar', visit);
  }

  private get bound(): HierarchyBound {
    return (this.lazyBound ??= new HierarchyBound(this.map.hierarchy));
  }

  /** With the metric as the bound if that holds for the trip, and otherwise with the floor. */
  private attempt(problem: Problem, weights: Weights, perimeter?: Perimeter): Outcome {
    const { aStar } = this.scratch;
    const { live } = weights;
    const search = (terminals: Terminal[], weight: Int32Array): Outcome => {
      const bound: Bound = this.bound.toward(perimeter?.entrances ?? terminals, weight);
      return aStar.search(problem, perimeter?.complete(bound) ?? bound, 'astar-hierarchy');
    };
    if (live?.metric && live.isSettled && live.isBoundFor(problem, 0)) {
      const outcome = search(terminalsUnder(live, problem), live.metric.weight);
      if (outcome.gaveUp || live.isBoundFor(problem, outcome.path?.cost ?? problem.ceiling)) return outcome;
    }
    const floor = weights.floor();
    if (floor) return search(floorTerminals(problem), floor);
    return aStar.search({ ...problem, mostSettled: undefined }, haversineBound(problem, 1), 'astar');
  }

  /** A lower bound's best path is the true best if it really costs what the bound says. */
  private certain(problem: Problem, { live }: Weights): Outcome | undefined {
    if (!live?.metric || !live.isBoundFor(problem, 0)) return undefined;
    const terminals = terminalsUnder(live, problem);
    const outcome: Outcome = terminals.every(({ cost }) => cost === INFINITE)
      ? { path: undefined, settled: 0, algorithm: 'hierarchy' }
      : this.query.search(problem, terminals, live.metric);
    const { path } = outcome;
    if (!live.isBoundFor(problem, path?.cost ?? problem.ceiling)) return undefined;
    const isTrue =
      !path ||
      (live.isSettled && surelyCostsAsUnder(live.costs, problem, path)) ||
      retrace(problem, path).cost === path.cost;
    return isTrue ? outcome : undefined;
  }
}
