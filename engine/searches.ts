import type { Background } from './background.js';
import type { Effects } from './closures/effects.js';
import { CostModel, type Objective } from './cost/cost-model.js';
import { LiveCosts } from './cost/live-costs.js';
import { CAR } from './cost/vehicle.js';
import { LiveMetric } from './hierarchy/live-metric.js';
import { LiveSearch } from './hierarchy/live-search.js';
import type { RoadMap } from './map/road-map.js';
import { AStar, NO_BOUND } from './search/astar.js';
import { haversineBound } from './search/haversine-bound.js';
import type { Algorithm, Outcome, Problem, Search } from './search/search.js';

interface Traffic {
  expiresAt: number;
  models: Record<Objective, CostModel>;
  metric: LiveMetric;
}

/** Picks the costs and the search for a request, and keeps what searches share: cost models, metrics and scratch memory. */
export class Searches {
  private readonly models: Partial<Record<Objective, CostModel>> = {};
  private readonly metrics: Partial<Record<Objective, LiveMetric>> = {};
  private traffic?: Traffic;
  private lazyAStar?: AStar;
  private lazyLiveSearch?: LiveSearch;

  constructor(
    private readonly map: RoadMap,
    private readonly effects: Effects,
    private readonly background: Background,
  ) {}

  model(objective: Objective): CostModel {
    return (this.models[objective] ??= new CostModel(this.map.graph, CAR, objective));
  }

  /** Live speeds hold for the whole of a trip that begins before they expire. */
  costs(objective: Objective, departAt: number): LiveCosts {
    if (this.traffic && this.traffic.expiresAt <= Date.now()) this.clearTraffic();
    const base =
      this.traffic && departAt < this.traffic.expiresAt ? this.traffic.models[objective] : this.model(objective);
    return new LiveCosts(this.map.graph, base, this.effects, { departAt });
  }

  /** The first call starts computing it, in the background. */
  metricFor(base: CostModel): LiveMetric {
    const { objective } = base;
    if (base === this.traffic?.models.time) return this.traffic.metric;
    return (this.metrics[objective] ??= new LiveMetric(this.map, this.model(objective), this.effects, this.background));
  }

  /** The old speeds stay in use until the metric for the new ones is ready. */
  async setTraffic(liveMsPerMeter: Float32Array, expiresAt: number): Promise<void> {
    const modelFor = (objective: Objective): CostModel => new CostModel(this.map.graph, CAR, objective, liveMsPerMeter);
    const models = { time: modelFor('time'), distance: modelFor('distance') };
    const metric = new LiveMetric(this.map, models.time, this.effects, this.background);
    await metric.settled;
    this.clearTraffic();
    this.traffic = { expiresAt, models, metric };
  }

  clearTraffic(): void {
    this.traffic?.metric.dispose();
    this.traffic = undefined;
  }

  search(algorithm: Algorithm | 'auto', heuristicWeight: number): Search {
    const haversine: Search = (problem) =>
      this.aStar.search(problem, haversineBound(problem, heuristicWeight), 'astar');
    if (algorithm === 'dijkstra') return (problem) => this.aStar.search(problem, NO_BOUND, algorithm);
    if (algorithm === 'astar' || heuristicWeight > 1) return haversine;
    return (problem) => {
      const live = this.metricFor(problem.costs.base);
      live.review(Date.now());
      this.background.repay();
      if (algorithm !== 'auto') this.waitFor(live);
      const started = live.isSettled ? undefined : performance.now();
      const outcome = live.floor ? this.withMetric(problem, live, algorithm) : haversine(problem);
      // Time lost for want of the metric is spent on it next, so it catches up even if the event loop never turns.
      if (started !== undefined && outcome.algorithm !== 'hierarchy') this.background.owe(performance.now() - started);
      return outcome;
    };
  }

  prepare(): void {
    const live = this.metricFor(this.model('time'));
    this.waitFor(live);
    this.background.workWhile(() => !live.isSettled);
  }

  private waitFor(live: LiveMetric): void {
    // Read here, so that a damaged file fails this call and not the background job.
    this.liveSearch();
    this.background.workWhile(() => !live.floor);
    if (!live.floor) throw new Error('The hierarchy could not be prepared.');
  }

  private withMetric(problem: Problem, live: LiveMetric, algorithm: Algorithm | 'auto'): Outcome {
    const search = this.liveSearch();
    return algorithm === 'astar-hierarchy' ? search.bounded(problem, live) : search.direct(problem, live);
  }

  private liveSearch(): LiveSearch {
    return (this.lazyLiveSearch ??= new LiveSearch(this.map.hierarchy, () => this.aStar));
  }

  private get aStar(): AStar {
    return (this.lazyAStar ??= new AStar(this.map.graph));
  }
}
