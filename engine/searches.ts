import type { Background } from './background.js';
import type { Effects } from './closures/effects.js';
import type { CostModel } from './cost/cost-model.js';
import type { LiveCosts } from './cost/live-costs.js';
import { Models, shared, type SharedModel, suffixOf, type Traffic } from './cost/models.js';
import { type LiveMetric, SPARE_AFTER_MS, SPARE_BEFORE_MS } from './hierarchy/live-metric.js';
import { liveBelow, LiveSearch, type Scratch } from './hierarchy/live-search.js';
import { type Floor, Metrics } from './hierarchy/metrics.js';
import { VEHICLE_TYPES } from './map/facts.js';
import type { RoadMap } from './map/road-map.js';
import { AStar, NO_BOUND } from './search/astar.js';
import { BackwardSearch } from './search/backward.js';
import { haversineBound } from './search/haversine-bound.js';
import type { Visitor } from './search/labels.js';
import type { Algorithm, Outcome, Problem, Search } from './search/search.js';

/** Costs, at departures within one half hour, earn a metric once A* has spent as long on them as one takes: about this many vertices for each turn. */
const EFFORT_PER_TURN = 1;

/** Picks the search for a request, and keeps what searches share: cost models, metrics and scratch memory. */
export class Searches implements Scratch {
  /** With the map's own speeds. */
  readonly usual: Models;
  private withTraffic?: Models;
  private readonly metrics: Metrics;
  private readonly liveSearch: LiveSearch;
  private lazyAStar?: AStar;
  private lazyBackward?: BackwardSearch;

  constructor(
    private readonly map: RoadMap,
    effects: Effects,
    private readonly background: Background,
  ) {
    this.usual = new Models(map.graph);
    this.metrics = new Metrics(map, effects, background);
    this.liveSearch = new LiveSearch(map, this);
  }

  get aStar(): AStar {
    return (this.lazyAStar ??= new AStar(this.map.graph));
  }

  get backward(): BackwardSearch {
    return (this.lazyBackward ??= new BackwardSearch(this.map.graph));
  }

  get traffic(): Traffic | undefined {
    return this.withTraffic?.traffic;
  }

  /** Live speeds hold for the whole of a trip that begins before they expire. */
  modelsAt(departAt: number): Models {
    const { traffic, withTraffic = this.usual } = this;
    if (traffic && traffic.expiresAt <= Date.now()) this.useTraffic(undefined);
    return this.traffic && departAt < this.traffic.expiresAt ? withTraffic : this.usual;
  }

  /** The old speeds stay in use until the usual weights for the new ones are ready. */
  async setTraffic(traffic: Traffic): Promise<void> {
    const models = new Models(this.map.graph, traffic);
    const inUse = VEHICLE_TYPES.filter(
      (type) => type === 'car' || this.metrics.hasFloor(this.modelsAt(0).family('time', type).name),
    );
    await this.metricFor(models.of('time')).follow(Date.now()).settled;
    for (const family of inUse.map((type) => models.family('time', type)))
      await this.metrics.floor(family.name, family).ready;
    this.useTraffic(traffic, models);
  }

  /** At once, with whatever weights there are. */
  useTraffic(traffic: Traffic | undefined, models = traffic && new Models(this.map.graph, traffic)): void {
    const old = this.traffic;
    this.withTraffic = models;
    if (old) this.metrics.drop((name) => name.endsWith(suffixOf(old)));
  }

  search(algorithm: Algorithm | 'auto', heuristicWeight = 1): Search {
    if (algorithm !== 'dijkstra' && algorithm !== 'astar' && heuristicWeight === 1)
      return (problem) => this.withHierarchy(problem, algorithm);
    return (problem) => {
      const model = shared(problem.costs.base);
      if (model.isUsual) model.rememberTurns();
      return algorithm === 'dijkstra'
        ? this.aStar.search(problem, NO_BOUND, algorithm)
        : this.aStar.search(problem, haversineBound(problem, heuristicWeight), 'astar');
    };
  }

  /** A metric that is ready, and a lower bound for every path below the problem's ceiling. */
  metricBelow(problem: Problem): LiveMetric | undefined {
    return liveBelow(problem, this.liveFor(problem, shared(problem.costs.base), 'auto'));
  }

  /** Grows A*'s tree over all that a path below the ceiling may pass. The work counts toward earning a metric. */
  explore(problem: Problem, visit: Visitor): void {
    this.withHierarchy(problem, 'auto', visit);
  }

  /**
   * Waits for a metric with exactly these costs, as they are at departure. It is good until the next search.
   * If routes follow, the usual car gets a second metric, so that one is not patched to and fro for each request.
   */
  heldMetric({ base, conditions }: LiveCosts, routesFollow = false): LiveMetric {
    const model = shared(base);
    const isSecond = routesFollow && model.isUsual && this.metrics.find(model.name)?.isSettled;
    const name = isSecond ? `held ${model.name}` : model.name;
    const isLike = (other: CostModel): boolean => shared(other).family === model.family;
    const known = model.isUsual && !isSecond ? this.metricFor(base) : this.metrics.find(name);
    const live = (known ?? this.metrics.addLike(name, base, conditions.departAt ?? 0, isLike)).hold(conditions);
    this.waitFor(() => live.isSettled);
    return live;
  }

  /** Waits for the floor of a model's family. */
  floorWeights(model: CostModel): Int32Array {
    const floor = this.floorFor(model);
    this.waitFor(() => floor.weights !== undefined);
    return floor.weights as Int32Array;
  }

  /** The first call starts computing it, once it has an aim. */
  metricFor(base: CostModel): LiveMetric {
    const { name, isUsual, objective } = shared(base);
    return this.metrics.find(name) ?? this.metrics.add(name, base, isUsual && objective === 'time');
  }

  prepare(): void {
    const live = this.usualMetric();
    this.waitFor(() => live.isSettled);
    // Few routes need the floor, so it follows in the background.
    void this.prepareFloor();
  }

  prepareInBackground(): Promise<void> {
    return this.usualMetric().settled;
  }

  prepareFloor(): Promise<void> {
    return this.floorFor(this.usual.of('time')).ready;
  }

  private usualMetric(): LiveMetric {
    return this.metricFor(this.usual.of('time')).follow(Date.now());
  }

  private familyOf(model: CostModel): SharedModel {
    const { traffic, objective, vehicle } = shared(model);
    return ((traffic && this.withTraffic) ?? this.usual).family(objective, vehicle.type);
  }

  private floorFor(model: CostModel): Floor {
    const family = this.familyOf(model);
    return this.metrics.floor(family.name, family);
  }

  private waitFor(isReady: () => boolean): void {
    if (isReady()) return;
    // Read here, so that a damaged file fails this call and not the background job.
    this.map.loadHierarchy();
    this.background.workWhile(() => !isReady());
    if (!isReady()) throw new Error('The hierarchy could not be prepared.');
  }

  /** The metric that suits a problem, if its costs have one or have earned one. */
  private liveFor(problem: Problem, model: SharedModel, algorithm: Algorithm | 'auto'): LiveMetric | undefined {
    const { departAt } = problem.costs.conditions;
    if (departAt === undefined) return undefined;
    const now = Date.now();
    const hasEarned = (): boolean => model.effort > EFFORT_PER_TURN * this.map.info.turns;
    const wantsOwn = model.isUsual || algorithm === 'hierarchy';
    const current = (wantsOwn ? this.metricFor(model) : this.metrics.find(model.name))?.follow(now);
    const isSoon = departAt > now - SPARE_BEFORE_MS && departAt < now + SPARE_AFTER_MS;
    if (current && (isSoon || current.isBoundFor(problem, 0))) return current;

    const slot = isSoon ? undefined : Math.floor(departAt / SPARE_AFTER_MS) * SPARE_AFTER_MS;
    const name = slot === undefined ? model.name : `${slot} ${model.name}`;
    if (name !== model.effortFor) [model.effortFor, model.effort] = [name, 0];
    const live = this.metrics.find(name) ?? (hasEarned() ? this.metrics.add(name, model, false) : undefined);
    if (live) model.effort = 0;
    return live?.follow(slot ?? now);
  }

  private withHierarchy(problem: Problem, algorithm: Algorithm | 'auto', explorer?: Visitor): Outcome {
    const model = shared(problem.costs.base);
    const live = this.liveFor(problem, model, algorithm);
    this.background.repay();
    if (live && algorithm !== 'auto') this.waitFor(() => live.metric !== undefined);

    const floor = (): Int32Array | undefined => {
      if (algorithm !== 'auto') return this.floorWeights(model);
      // The first metric is of more use than a floor, and is not held up for one.
      return model.isUsual && live && !live.metric && !this.metrics.hasFloor(this.familyOf(model).name)
        ? undefined
        : this.floorFor(model).weights;
    };
    const started = performance.now();
    const { liveSearch } = this;
    const outcome = explorer
      ? liveSearch.explore(problem, { live, floor }, explorer)
      : liveSearch[algorithm === 'astar-hierarchy' ? 'bounded' : 'direct'](problem, { live, floor });
    if (!live) model.effort += outcome.settled;
    // Time lost for want of weights is spent on them next, so they catch up even if the event loop never turns.
    const wasSlowed = outcome.algorithm === 'astar' || (outcome.algorithm !== 'hierarchy' && live?.isSettled === false);
    if (wasSlowed) this.background.owe(performance.now() - started);
    return outcome;
  }
}
