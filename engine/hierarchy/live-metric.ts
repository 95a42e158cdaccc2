import { type Background, type Work } from '../background.js';
import { binds, type Effect, type EffectListener, type Effects } from '../closures/effects.js';
import type { CostModel } from '../cost/cost-model.js';
import { differingEdges } from '../cost/differences.js';
import type { Window } from '../cost/judge.js';
import { type Conditions, LiveCosts } from '../cost/live-costs.js';
import { edgesThatDiffer, modelDuring } from '../cost/timed-changes.js';
import type { Edge } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import { copyOf } from '../memory.js';
import type { Problem } from '../search/search.js';
import { MS_PER_MINUTE } from '../time.js';
import type { Span } from '../timetable.js';
import { customize, type Metric } from './customize.js';
import { lowerRowsOf, Patcher } from './patch.js';

/** Before now and beyond the horizon, so that the metric also serves trips and later legs that start within this time. */
export const [SPARE_BEFORE_MS, SPARE_AFTER_MS] = [10 * MS_PER_MINUTE, 30 * MS_PER_MINUTE];
const REVIEW_EVERY_MS = MS_PER_MINUTE;
/** Of the edges. Patching more takes about as long as computing a metric. */
const MOST_PATCHED_SHARE = 0.02;
const FEW_EDGES = 100;
const EDGES_PER_BATCH = 32;

let lastVersion = 0;

/**
 * The metric of one cost model, patched toward an aim that moves: it `follow`s the closures and timed rules a little
 * behind them, or is `held` at one request's exact costs.
 */
export class LiveMetric implements EffectListener {
  /** Undefined until it has been computed. */
  metric?: Metric;
  /** What the metric is being patched toward. */
  costs: LiveCosts;
  /** Changes whenever the aim does, and is never that of another metric. */
  version = ++lastVersion;
  private readonly included = new Map<Effect, Span>();
  /** A closure is included if it is in force throughout this time. */
  private lasting: Window = { from: 0, until: 0 };
  private readonly unpatched: Edge[] = [];
  private patcher?: Patcher;
  private catchingUp?: Promise<void>;
  /** Some weight may still be above the aim. */
  private isTooHigh = false;
  private rulesWindow: Window = { from: 0, until: 0 };
  private validFrom = -Infinity;
  private validUntil = Infinity;
  private reviewedAt = -Infinity;

  constructor(
    private readonly map: RoadMap,
    readonly base: CostModel,
    private readonly effects: Effects,
    private readonly background: Background,
  ) {
    this.costs = new LiveCosts(map.graph, base, effects, { only: this.included });
    effects.listeners.add(this);
  }

  /** In mid-patch the weights do not fit together, and A* cannot use them. */
  get isSettled(): boolean {
    return this.metric !== undefined && this.unpatched.length === 0 && (this.patcher?.isDone ?? true);
  }

  /** Resolves once the metric has caught up. */
  get settled(): Promise<void> {
    return this.catchingUp ?? Promise.resolve();
  }

  /** Whether no weight is above the true cost, for any path that costs less than `cost`. Call `follow` first. */
  isBoundFor({ costs, sources }: Problem, cost: number): boolean {
    if (this.isTooHigh || (costs.conditions.only && this.included.size > 0)) return false;
    // No path lasts more milliseconds than it costs, unless the cost is a distance.
    const longest = costs.base.objective === 'time' ? cost : Infinity;
    return sources.every(
      ({ elapsed }) =>
        (costs.timeAt(elapsed) ?? -Infinity) >= this.validFrom &&
        (costs.timeAt(elapsed + longest) ?? Infinity) <= this.validUntil - 1,
    );
  }

  /**
   * Aims at what holds from now until beyond the map's horizon, which is a lower bound for trips in that time.
   * The rest is left to the search that checks the metric's paths.
   */
  follow(now: number): this {
    if (Math.abs(now - this.reviewedAt) < REVIEW_EVERY_MS) return this;
    this.reviewedAt = now;
    const until = now + this.map.horizonMs + SPARE_AFTER_MS;
    return this.aim({ from: now - SPARE_BEFORE_MS, until }, { from: now, until }, {});
  }

  /** Aims at a request's costs as they are at its departure. */
  hold({ departAt = 0, vehicle, barred }: Conditions): this {
    this.reviewedAt = -Infinity;
    const instant = { from: departAt, until: departAt };
    return this.aim(instant, instant, { vehicle, barred });
  }

  /**
   * Starts from the weights of a like vehicle, if patching those is quicker than computing them all. Call before the first aim.
   * The other's weights are taken, and not copied, if it `isSpent`.
   */
  startFrom(other: LiveMetric, time: number, isSpent: boolean): void {
    const { graph } = this.map;
    const { metric } = other;
    const model = modelDuring(graph, this.base, { from: time, until: time });
    const edges =
      other.isSettled &&
      differingEdges(graph, other.costs.base, model, Math.max(FEW_EDGES, MOST_PATCHED_SHARE * graph.vertexCount));
    if (!edges || !metric) return;
    this.metric = isSpent ? metric : { weight: copyOf(metric.weight), parts: copyOf(metric.parts) };
    if (isSpent) this.patcher = other.patcher;
    for (const [effect, span] of other.included) this.included.set(effect, span);
    this.costs = new LiveCosts(graph, model, this.effects, { ...other.costs.conditions, only: this.included });
    this.queue(edges, true);
  }

  added(effect: Effect): void {
    // One that has begun since the last review need not wait for the next.
    const isCurrent = Math.abs(Date.now() - this.reviewedAt) < REVIEW_EVERY_MS;
    const span = effect.timetable.spanAt(isCurrent ? Date.now() : this.lasting.from);
    const { vehicle = { type: this.base.vehicle.type } } = this.costs.conditions;
    if (!span.isInForce || span.end <= this.lasting.until || !binds(effect, vehicle)) {
      this.removed(effect);
      return;
    }
    if (!this.included.has(effect)) this.queue(edgesOf(effect));
    this.included.set(effect, span);
    this.narrowValidity(span);
  }

  removed(effect: Effect): void {
    if (this.included.delete(effect)) this.queue(edgesOf(effect), true);
  }

  dispose(): void {
    this.effects.listeners.delete(this);
  }

  private aim(rules: Window, lasting: Window, { vehicle, barred }: Conditions): this {
    const { graph } = this.map;
    const before = this.costs;
    const model = modelDuring(graph, this.base, rules);
    this.costs = new LiveCosts(graph, model, this.effects, { only: this.included, vehicle, barred });
    [this.rulesWindow, this.lasting] = [rules, lasting];
    const { edges, mayFall } = edgesThatDiffer(graph, before.base, model);
    this.queue(edges, mayFall);
    if (barred !== before.conditions.barred) {
      this.queue([...(barred?.keys() ?? [])]);
      this.queue([...(before.conditions.barred?.keys() ?? [])], true);
    }
    for (const effect of this.effects.all) this.added(effect);
    if (!this.isTooHigh) this.findValidity();
    if (!this.metric) this.wake();
    return this;
  }

  private narrowValidity({ start, end }: Pick<Span, 'start' | 'end'>): void {
    this.validFrom = Math.max(this.validFrom, start);
    this.validUntil = Math.min(this.validUntil, end);
  }

  private findValidity(): void {
    [this.validFrom, this.validUntil] = [-Infinity, Infinity];
    if (this.costs.base !== this.base)
      this.narrowValidity({ start: this.rulesWindow.from, end: this.rulesWindow.until });
    for (const span of this.included.values()) this.narrowValidity(span);
  }

  private queue(edges: Edge[], mayFall = false): void {
    // Until the first weight is computed, there is nothing to patch.
    if (edges.length === 0 || !(this.metric ?? this.catchingUp)) return;
    for (const edge of edges) this.unpatched.push(edge);
    this.isTooHigh ||= mayFall;
    this.version = ++lastVersion;
    this.wake();
  }

  private wake(): void {
    if (this.catchingUp) return;
    this.catchingUp = this.background.run(this.catchUp());
    // Searches stay exact without a metric, so a failure matters only to one that waits for it.
    this.catchingUp.catch(() => undefined);
  }

  private *catchUp(): Work {
    const { map } = this;
    const metric = (this.metric ??= yield* customize(map.hierarchy, map.graph.turns, (tail, turn) =>
      this.costs.turnCost(tail, turn, 1, 0),
    ));
    while (!this.isSettled) {
      // A map that never changes pays for no patcher.
      const patcher = (this.patcher ??= new Patcher(map.hierarchy, yield* lowerRowsOf(map.hierarchy), metric));
      if (this.unpatched.length === 0) patcher.step(this.costs);
      else for (const edge of this.unpatched.splice(-EDGES_PER_BATCH)) patcher.touch(map.graph, edge);
      if (!(this.isSettled as boolean)) yield;
    }
    if (this.isTooHigh) this.findValidity();
    this.isTooHigh = false;
    this.catchingUp = undefined;
  }
}

const edgesOf = ({ stretches }: Effect): Edge[] => stretches.map(({ edge }) => edge);
