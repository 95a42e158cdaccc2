import { LRUCache } from 'lru-cache';
import type { Background } from '../background.js';
import type { Effects } from '../closures/effects.js';
import type { CostModel } from '../cost/cost-model.js';
import type { RoadMap } from '../map/road-map.js';
import { remember } from '../remember.js';
import { customize } from './customize.js';
import { LiveMetric } from './live-metric.js';
import { PARTS_BYTES_PER_ARC } from './parts.js';

/** For the metrics that are not pinned: this much memory, but always room for a few and never for very many. */
const BUDGET_BYTES = 256e6;
const [LEAST_METRICS, MOST_METRICS] = [2, 8];
const BYTES_PER_ARC = Int32Array.BYTES_PER_ELEMENT + PARTS_BYTES_PER_ARC;

export interface Floor {
  /** Undefined until they have been computed. */
  weights?: Int32Array;
  ready: Promise<void>;
}

/** The hierarchy's weights for the costs in use, each set under a name. Asking for one starts computing it. */
export class Metrics {
  private readonly floors = new Map<string, Floor>();
  private readonly pinned = new Map<string, LiveMetric>();
  private lazyRecent?: LRUCache<string, LiveMetric>;

  constructor(
    private readonly map: RoadMap,
    private readonly effects: Effects,
    private readonly background: Background,
  ) {}

  /** Takes the model of a whole family. */
  floor(name: string, family: CostModel): Floor {
    return remember(this.floors, name, () => {
      const floor: Floor = { ready: Promise.resolve() };
      const { map } = this;
      floor.ready = this.background.run(
        (function* () {
          const costOf = (tail: number, turn: number): number => family.turnCost(tail, turn, 1);
          floor.weights = (yield* customize(map.hierarchy, map.graph.turns, costOf, false)).weight;
        })(),
      );
      // Searches stay exact without it, so a failure matters only to one that waits for it.
      floor.ready.catch(() => undefined);
      return floor;
    });
  }

  hasFloor(name: string): boolean {
    return this.floors.has(name);
  }

  find(name: string): LiveMetric | undefined {
    return this.pinned.get(name) ?? this.lazyRecent?.get(name);
  }

  /** It has no aim yet. One that is not pinned makes way for later ones. */
  add(name: string, model: CostModel, isPinned: boolean): LiveMetric {
    const live = new LiveMetric(this.map, model, this.effects, this.background);
    (isPinned ? this.pinned : this.recent).set(name, live);
    return live;
  }

  /** The same for a metric that is needed at once, at a time, and may start from one that `isLike` it. */
  addLike(name: string, model: CostModel, time: number, isLike: (other: CostModel) => boolean): LiveMetric {
    const { recent } = this;
    const oldestFirst = [...recent.rvalues()] as LiveMetric[];
    const spent = recent.size === recent.max && isLike(oldestFirst[0].base) ? oldestFirst[0] : undefined;
    const like = spent ?? [...this.pinned.values(), ...oldestFirst].findLast(({ base }) => isLike(base));
    const live = this.add(name, model, false);
    if (like) live.startFrom(like, time, like === spent);
    return live;
  }

  drop(isObsolete: (name: string) => boolean): void {
    for (const name of [...this.floors.keys(), ...this.pinned.keys(), ...(this.lazyRecent?.keys() ?? [])]) {
      if (!isObsolete(name)) continue;
      this.pinned.get(name)?.dispose();
      for (const cache of [this.floors, this.pinned, this.lazyRecent]) cache?.delete(name);
    }
  }

  private get recent(): LRUCache<string, LiveMetric> {
    const fitting = Math.floor(BUDGET_BYTES / (BYTES_PER_ARC * this.map.hierarchy.arcTop.length));
    return (this.lazyRecent ??= new LRUCache({
      max: Math.min(Math.max(fitting, LEAST_METRICS), MOST_METRICS),
      dispose: (live) => {
        live.dispose();
      },
    }));
  }
}
