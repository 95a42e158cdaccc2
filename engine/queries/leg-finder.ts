import type { AffectedStretch } from '../closures/effects.js';
import { INFINITE } from '../cost/cost-model.js';
import type { LiveCosts } from '../cost/live-costs.js';
import type { Position } from '../geo.js';
import type { Search } from '../search/search.js';
import type { Spot } from './calls.js';
import { follow } from './drive.js';
import { type Found, foundAlong, sourceFor, type Start, targetsFor, withoutTurning } from './leg-ends.js';

/** Finds one leg, under the rules about time. */
export class LegFinder {
  constructor(
    private readonly costs: LiveCosts,
    private readonly search: Search,
    private readonly horizonMs: number,
  ) {}

  /**
   * A vehicle does not drive about for hours to outlast a closure. So the clock stops at the map's horizon, unless the
   * leg then found lasts longer. This also lets the hierarchy be sure of "no route" without a search of the whole map.
   */
  find<Origin>(starts: Start<Origin>[], arrivals: Spot[], goal: Position): Found<Origin> | undefined {
    const { costs, horizonMs } = this;
    if (!costs.isTimed) return this.findWith(costs, starts, arrivals, goal);
    const setsOff = Math.min(...starts.map(({ elapsed }) => elapsed));
    const staysShut = this.shutAtStart(starts);
    const clockStopsAt = setsOff + horizonMs;
    const found = this.findWith(costs.with({ staysShut, clockStopsAt }), starts, arrivals, goal);
    const isSurelyInTime = !found || (costs.base.objective === 'time' && found.elapsed + found.cost <= clockStopsAt);
    if (isSurelyInTime || follow(costs, found, found.elapsed) <= clockStopsAt) return found;
    return this.findWith(costs.with({ staysShut }), starts, arrivals, goal);
  }

  private findWith<Origin>(
    costs: LiveCosts,
    starts: Start<Origin>[],
    arrivals: Spot[],
    goal: Position,
  ): Found<Origin> | undefined {
    const direct = withoutTurning(costs, starts, arrivals);
    const sources = starts.map((start) => sourceFor(costs, start));
    const targets = targetsFor(costs, arrivals);
    if (sources.every(({ cost }) => cost === INFINITE) || targets.length === 0) return direct;

    const { path } = this.search({
      costs,
      sources,
      targets,
      goal,
      ceiling: direct?.cost ?? INFINITE,
    });
    return path ? foundAlong(path, starts, sources, targets) : direct;
  }

  private shutAtStart(starts: Start[]): Set<AffectedStretch> | undefined {
    const { costs } = this;
    let shut: Set<AffectedStretch> | undefined;
    for (const { departure, elapsed } of starts) {
      const edge = costs.graph.turns.vertexEdge[departure.vertex];
      if (!costs.shuts(edge, departure.share, 1, elapsed)) continue;
      for (const stretch of costs.stretchesOn(edge, departure.share, 1, elapsed))
        if (stretch.effect.shuts) (shut ??= new Set()).add(stretch);
    }
    return shut;
  }
}
