import type { AffectedStretch } from '../closures/effects.js';
import { INFINITE } from '../cost/cost-model.js';
import type { LiveCosts } from '../cost/live-costs.js';
import type { Position } from '../geo.js';
import { NONE } from '../map/ids.js';
import { cheapestAt, type Search, type Source, type Target } from '../search/search.js';
import { type Drive, follow } from './drive.js';
import type { Departure, Spot } from './stop.js';

/** A departure that the route so far can make. */
export interface Start<Origin> {
  departure: Departure;
  /** What the route so far costs above its cheapest way of reaching this stop. */
  cost: number;
  elapsed: number;
  origin: Origin;
}

export interface Found<Origin> extends Drive {
  /** With the start's own cost. */
  cost: number;
  /** At its start. */
  elapsed: number;
  origin: Origin;
}

/** Joins stops, which lie along roads, to a search, which runs between the ends of roads. */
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
    const direct = this.withoutTurning(starts, arrivals);
    const sources = starts.map((start) => this.sourceFor(start));
    const targets = this.targetsFor(arrivals);
    if (sources.every(({ cost }) => cost === INFINITE) || targets.length === 0) return direct;

    const { path } = this.search({
      costs,
      sources,
      targets,
      goal,
      ceiling: direct?.cost ?? INFINITE,
    });
    if (!path) return direct;
    const { departure, origin, elapsed } = starts[cheapestAt(sources, path.source)];
    const { arrival, turn } = targets[path.target];
    if (turn !== NONE) path.turns.push(turn);
    return { from: departure, turns: path.turns, to: arrival, cost: path.cost, elapsed, origin };
  }

  private shutAtStart(starts: Start<unknown>[]): Set<AffectedStretch> | undefined {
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

  private costTo({ departure, cost, elapsed }: Start<unknown>, share: number): number {
    const edge = this.costs.graph.turns.vertexEdge[departure.vertex];
    return Math.min(cost + departure.penalty + this.costs.edgeCost(edge, departure.share, share, elapsed), INFINITE);
  }

  private sourceFor(start: Start<unknown>): Source {
    const { vertex, share } = start.departure;
    const duration = this.costs.durationMs(NONE, this.costs.graph.turns.vertexEdge[vertex], share, 1, start.elapsed);
    return { vertex, cost: this.costTo(start, 1), elapsed: start.elapsed + duration };
  }

  private withoutTurning<Origin>(starts: Start<Origin>[], arrivals: Spot[]): Found<Origin> | undefined {
    let best: Found<Origin> | undefined;
    for (const start of starts) {
      const { departure, origin, elapsed } = start;
      for (const arrival of arrivals) {
        if (arrival.vertex !== departure.vertex || arrival.share < departure.share) continue;
        const cost = this.costTo(start, arrival.share);
        if (cost < (best?.cost ?? INFINITE)) best = { from: departure, turns: [], to: arrival, cost, elapsed, origin };
      }
    }
    return best;
  }

  /** A stop in mid-road is approached from the roads before it, so one behind the start takes a real loop. */
  private targetsFor(arrivals: Spot[]): (Target & { arrival: Spot })[] {
    const targets: (Target & { arrival: Spot })[] = [];
    for (const arrival of arrivals) {
      const { vertex, share } = arrival;
      if (share === 1) targets.push({ vertex, turn: NONE, share, arrival });
      else
        for (const { tail, turn } of this.costs.graph.turnsInto(vertex))
          targets.push({ vertex: tail, turn, share, arrival });
    }
    return targets;
  }
}
