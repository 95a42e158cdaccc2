import { CostModel, type Objective } from './cost/cost-model.js';
import { CAR } from './cost/vehicle.js';
import { HierarchyBound } from './hierarchy/bound.js';
import { customize, type Metric } from './hierarchy/customize.js';
import { HierarchyQuery } from './hierarchy/query.js';
import type { RoadMap } from './map/road-map.js';
import { AStar, NO_BOUND } from './search/astar.js';
import { haversineBound } from './search/haversine-bound.js';
import type { Search } from './search/search.js';

export const ALGORITHMS = ['astar', 'dijkstra', 'hierarchy', 'astar-hierarchy'] as const;
export type Algorithm = (typeof ALGORITHMS)[number];

/** Picks a search for a request, and keeps what searches share: cost models, metrics and scratch memory. */
export class Searches {
  private readonly costModels: Partial<Record<Objective, CostModel>> = {};
  private readonly metrics: Partial<Record<Objective, Metric>> = {};
  private aStar?: AStar;
  private hierarchyQuery?: HierarchyQuery;
  private hierarchyBound?: HierarchyBound;

  constructor(
    private readonly map: RoadMap,
    /** Too few routes are coming to repay the work of computing a metric. */
    private readonly fewRoutes: boolean,
  ) {}

  costs(objective: Objective): CostModel {
    return (this.costModels[objective] ??= new CostModel(this.map.graph, CAR, objective));
  }

  metric(objective: Objective): Metric {
    return (this.metrics[objective] ??= customize(this.map.hierarchy, this.map.graph.turns, this.costs(objective)));
  }

  fastest(objective: Objective): Algorithm {
    return this.fewRoutes && !this.metrics[objective] ? 'astar' : 'hierarchy';
  }

  search(algorithm: Algorithm, objective: Objective, heuristicWeight: number): Search {
    const { map } = this;
    if (algorithm === 'hierarchy') {
      const query = (this.hierarchyQuery ??= new HierarchyQuery(map.hierarchy));
      return (problem) => query.search(problem, this.metric(objective));
    }
    const costs = this.costs(objective);
    const aStar = (this.aStar ??= new AStar(map.graph));
    switch (algorithm) {
      case 'dijkstra':
        return (problem) => aStar.search(problem, costs, NO_BOUND);
      case 'astar':
        return (problem) => aStar.search(problem, costs, haversineBound(map.graph, costs, problem, heuristicWeight));
      case 'astar-hierarchy': {
        const bound = (this.hierarchyBound ??= new HierarchyBound(map.hierarchy));
        return (problem) => aStar.search(problem, costs, bound.toward(problem.targets, this.metric(objective)));
      }
    }
  }
}
