import { type CostModel, INFINITE } from '../cost/cost-model.js';
import type { Position } from '../geo.js';
import type { Graph } from '../map/graph.js';
import type { Turn } from '../map/ids.js';
import { cheapestAt, type Search, type Terminal } from '../search/search.js';
import type { Departure, Spot } from './stop.js';

/** The drive between two stops: from a spot, round each turn, to a spot. */
export interface Drive {
  from: Spot;
  turns: Turn[];
  to: Spot;
}

/** A departure that the route so far can make. */
export interface Start<Origin> {
  departure: Departure;
  /** What the route so far costs above its cheapest way of reaching this stop. */
  cost: number;
  origin: Origin;
}

export interface Found<Origin> extends Drive {
  /** With the start's own cost. */
  cost: number;
  origin: Origin;
}

interface Target extends Terminal {
  arrival: Spot;
  /** Onto the arrival's vertex, unless the target is that vertex. */
  turn?: Turn;
}

/** Joins stops, which lie along roads, to a search, which runs between the ends of roads. */
export class LegFinder {
  /** Over all searches so far. */
  settled = 0;

  constructor(
    private readonly graph: Graph,
    private readonly costs: CostModel,
    private readonly search: Search,
  ) {}

  find<Origin>(starts: Start<Origin>[], arrivals: Spot[], goal: Position): Found<Origin> | undefined {
    const direct = this.withoutTurning(starts, arrivals);
    const sources = starts.map((start) => ({ vertex: start.departure.vertex, cost: this.costTo(start, 1) }));
    const targets = this.targetsFor(arrivals);
    if (sources.length === 0 || targets.length === 0) return direct;

    const { path, settled } = this.search({ sources, targets, goal, ceiling: direct?.cost ?? INFINITE });
    this.settled += settled;
    if (!path) return direct;
    const { departure, origin } = starts[cheapestAt(sources, path.source)];
    const { arrival, turn } = targets[path.target];
    if (turn !== undefined) path.turns.push(turn);
    return { from: departure, turns: path.turns, to: arrival, cost: path.cost, origin };
  }

  private costTo({ departure, cost }: Start<unknown>, share: number): number {
    const edge = this.graph.turns.vertexEdge[departure.vertex];
    return Math.min(cost + departure.penalty + this.costs.edgeCost(edge, share - departure.share), INFINITE);
  }

  private withoutTurning<Origin>(starts: Start<Origin>[], arrivals: Spot[]): Found<Origin> | undefined {
    let best: Found<Origin> | undefined;
    for (const start of starts) {
      const { departure, origin } = start;
      for (const arrival of arrivals) {
        if (arrival.vertex !== departure.vertex || arrival.share < departure.share) continue;
        const cost = this.costTo(start, arrival.share);
        if (cost < (best?.cost ?? INFINITE)) best = { from: departure, turns: [], to: arrival, cost, origin };
      }
    }
    return best;
  }

  /** A stop in mid-road is approached from the roads before it, so one behind the start takes a real loop. */
  private targetsFor(arrivals: Spot[]): Target[] {
    const targets: Target[] = [];
    for (const arrival of arrivals) {
      if (arrival.share === 1) {
        targets.push({ vertex: arrival.vertex, cost: 0, arrival, turn: undefined });
        continue;
      }
      for (const { tail, turn } of this.graph.turnsInto(arrival.vertex)) {
        const cost = this.costs.turnCost(tail, turn, arrival.share);
        if (cost < INFINITE) targets.push({ vertex: tail, cost, arrival, turn });
      }
    }
    return targets;
  }
}
