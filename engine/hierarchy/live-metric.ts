import { type Background, inBatches, type Work } from '../background.js';
import type { Effect, EffectListener, Effects } from '../closures/effects.js';
import type { Span } from '../closures/timetable.js';
import type { CostModel } from '../cost/cost-model.js';
import { LiveCosts } from '../cost/live-costs.js';
import type { RoadMap } from '../map/road-map.js';
import type { Problem } from '../search/search.js';
import { customize, type Metric, sharedInt32Array, VALUES_PER_BATCH } from './customize.js';
import { findLowerRows, type LowerRows, Patcher } from './patch.js';

/** Beyond the horizon, so that the metric also serves trips and later legs that start within this time. */
const SPARE_MS = 30 * 60_000;
const REVIEW_EVERY_MS = 60_000;
const STRETCHES_PER_BATCH = 32;

/** Shared by the metrics of one map. */
const lowerRowsByMap = new WeakMap<RoadMap, LowerRows>();

/**
 * A metric that follows the closures, a little behind them. It holds those that are in force now and beyond the map's
 * horizon, so it is a lower bound for trips in that time. The rest are left to the search that checks its paths.
 */
export class LiveMetric implements EffectListener {
  /** Undefined until it has been computed. */
  metric?: Metric;
  /** The weights with no closure, a lower bound for any trip. */
  floor?: Int32Array;
  /** What the metric is being patched toward. */
  readonly costs: LiveCosts;
  private readonly included = new Map<Effect, Span>();
  private readonly unpatched: Effect[] = [];
  private patcher?: Patcher;
  private catchingUp?: Promise<void>;
  /** Some weight may still count a closure that has left. */
  private isTooHigh = false;
  private validFrom = -Infinity;
  private validUntil = Infinity;
  private reviewedAt = -Infinity;

  constructor(
    private readonly map: RoadMap,
    base: CostModel,
    private readonly effects: Effects,
    private readonly background: Background,
  ) {
    this.costs = new LiveCosts(map.graph, base, effects, { only: this.included });
    effects.listeners.add(this);
    this.review(Date.now());
    this.wake();
  }

  /** In mid-patch the weights do not fit together, and A* cannot use them. */
  get isSettled(): boolean {
    return this.metric !== undefined && this.unpatched.length === 0 && (this.patcher?.isDone ?? true);
  }

  /** Resolves once the metric has caught up. */
  get settled(): Promise<void> {
    return this.catchingUp ?? Promise.resolve();
  }

  /** Whether no weight is above the true cost, for any path that costs less than `cost`. */
  isBoundFor({ costs, sources }: Problem, cost: number): boolean {
    const { departAt = 0, clockStopsAt = Infinity, only } = costs.conditions;
    if (this.isTooHigh || (only && this.included.size > 0)) return false;
    // No path lasts more milliseconds than it costs, unless the cost is a distance.
    const longest = costs.base.objective === 'time' ? cost : Infinity;
    return sources.every(
      ({ elapsed }) =>
        departAt + Math.min(elapsed, clockStopsAt) >= this.validFrom &&
        departAt + Math.min(elapsed + longest, clockStopsAt) <= this.validUntil - 1,
    );
  }

  review(now: number): void {
    if (Math.abs(now - this.reviewedAt) < REVIEW_EVERY_MS) return;
    this.reviewedAt = now;
    for (const effect of this.effects.all) this.reconsider(effect, now);
    if (!this.isTooHigh) this.findValidity();
  }

  added(effect: Effect): void {
    this.reconsider(effect, Date.now());
  }

  removed(effect: Effect): void {
    if (!this.included.delete(effect)) return;
    this.isTooHigh = true;
    this.queue(effect);
  }

  dispose(): void {
    this.effects.listeners.delete(this);
  }

  private reconsider(effect: Effect, now: number): void {
    const span = effect.timetable.spanAt(now);
    if (!span.isInForce || span.end < now + this.map.horizonMs + SPARE_MS) {
      this.removed(effect);
      return;
    }
    if (!this.included.has(effect)) this.queue(effect);
    this.included.set(effect, span);
    this.narrowValidity(span);
  }

  private narrowValidity({ start, end }: Span): void {
    this.validFrom = Math.max(this.validFrom, start);
    this.validUntil = Math.min(this.validUntil, end);
  }

  private findValidity(): void {
    [this.validFrom, this.validUntil] = [-Infinity, Infinity];
    for (const span of this.included.values()) this.narrowValidity(span);
  }

  private queue(effect: Effect): void {
    this.unpatched.push(effect);
    this.wake();
  }

  private wake(): void {
    if (this.catchingUp) return;
    this.catchingUp = this.background.run(this.catchUp());
    // Searches stay exact without a metric, so a failure matters only to one that waits for it.
    this.catchingUp.catch(() => undefined);
  }

  private *catchUp(): Work {
    const metric = (this.metric ??= yield* customize(this.map.hierarchy, this.map.graph.turns, this.costs.base));
    this.floor ??= metric.weight;
    while (!this.isSettled) {
      const patcher = (this.patcher ??= yield* this.preparePatcher(metric));
      // An effect leaves the list only once its rows are queued, so the metric never looks settled too soon.
      const effect = this.unpatched.at(-1);
      if (effect) {
        const index = this.unpatched.length - 1;
        yield* inBatches(effect.stretches.length, STRETCHES_PER_BATCH, (start, end) => {
          for (const { edge } of effect.stretches.slice(start, end)) patcher.touch(edge);
        });
        this.unpatched.splice(index, 1);
      } else {
        patcher.step();
        if (!patcher.isDone) yield;
      }
    }
    if (this.isTooHigh) this.findValidity();
    this.isTooHigh = false;
    this.catchingUp = undefined;
  }

  /** A map that never has a closure pays for none of this. */
  private *preparePatcher(metric: Metric): Work<Patcher> {
    const { map } = this;
    const floor = sharedInt32Array(metric.weight.length);
    yield* inBatches(floor.length, VALUES_PER_BATCH, (start, end) => {
      floor.set(metric.weight.subarray(start, end), start);
    });
    this.floor = floor;
    const lowerRows = lowerRowsByMap.get(map) ?? (yield* findLowerRows(map.hierarchy));
    lowerRowsByMap.set(map, lowerRows);
    return new Patcher(map.hierarchy, lowerRows, metric, this.costs);
  }
}
