// Joins stops, which lie along roads, to a search, which runs between the ends of roads.
import { INFINITE } from '../cost/cost-model.js';
import type { LiveCosts } from '../cost/live-costs.js';
import { NONE } from '../map/ids.js';
import { cheapestAt, type Path, type Source, type Target } from '../search/search.js';
import type { Departure, Spot } from './calls.js';
import type { Drive } from './drive.js';

/** A departure that the route so far can make. */
export interface Start<Origin = unknown> {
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

/** For the start of a trip. */
export const startsOf = (departures: Departure[]): Start[] =>
  departures.map((departure) => ({ departure, cost: 0, elapsed: 0, origin: undefined }));

function costTo(costs: LiveCosts, { departure, cost, elapsed }: Start, share: number): number {
  const edge = costs.graph.turns.vertexEdge[departure.vertex];
  return Math.min(cost + departure.penalty + costs.edgeCost(edge, departure.share, share, elapsed), INFINITE);
}

export function sourceFor(costs: LiveCosts, start: Start): Source {
  const { vertex, share } = start.departure;
  const duration = costs.durationMs(NONE, costs.graph.turns.vertexEdge[vertex], share, 1, start.elapsed);
  return { vertex, cost: costTo(costs, start, 1), elapsed: start.elapsed + duration };
}

/** A stop in mid-road is approached from the roads before it, so one behind the start takes a real loop. */
export function targetsFor({ graph }: LiveCosts, arrivals: Spot[]): (Target & { arrival: Spot })[] {
  const targets: (Target & { arrival: Spot })[] = [];
  for (const arrival of arrivals) {
    const { vertex, share } = arrival;
    if (share === 1) targets.push({ vertex, turn: NONE, share, arrival });
    else graph.forEachTurnInto(vertex, (tail, turn) => targets.push({ vertex: tail, turn, share, arrival }));
  }
  return targets;
}

/** The drive along a search's path, and the start that it took. */
export function foundAlong<Origin>(
  path: Path,
  starts: Start<Origin>[],
  sources: readonly Source[],
  targets: (Target & { arrival: Spot })[],
): Found<Origin> {
  const { departure, origin, elapsed } = starts[cheapestAt(sources, path.source)];
  const { arrival, turn } = targets[path.target];
  const turns = turn === NONE ? path.turns : path.turns.concat([turn]);
  return { from: departure, turns, to: arrival, cost: path.cost, elapsed, origin };
}

/** The cheapest drive that stays on one road. */
export function withoutTurning<Origin>(
  costs: LiveCosts,
  starts: Start<Origin>[],
  arrivals: Spot[],
): Found<Origin> | undefined {
  let best: Found<Origin> | undefined;
  for (const start of starts) {
    const { departure, origin, elapsed } = start;
    for (const arrival of arrivals) {
      if (arrival.vertex !== departure.vertex || arrival.share < departure.share) continue;
      const cost = costTo(costs, start, arrival.share);
      if (cost < (best?.cost ?? INFINITE)) best = { from: departure, turns: [], to: arrival, cost, elapsed, origin };
    }
  }
  return best;
}
