import { INFINITE } from '../cost/cost-model.js';
import { NONE, type Vertex } from '../map/ids.js';
import { type Problem, targetCost } from './search.js';

interface Arrival {
  target: number;
  /** The vertex that the stop lies on. */
  onto: Vertex;
  cost: number;
  isRefused: boolean;
}

/** The best target so far. As with any road, the last is shut to all if it is shut to the cheapest path onto it. */
export class Finish {
  cost: number;
  target = NONE;
  private readonly arrivals: Arrival[] = [];

  constructor(private readonly problem: Problem) {
    this.cost = problem.ceiling;
  }

  /** Takes a settled vertex. */
  offer(vertex: Vertex, cost: number, elapsed: number): void {
    const { costs, targets, ceiling } = this.problem;
    const { arrivals } = this;
    targets.forEach((target, index) => {
      if (target.vertex !== vertex) return;
      const step = targetCost(costs, target, elapsed);
      const isRefused = step === INFINITE;
      const onto = target.turn === NONE ? NONE : costs.graph.turns.turnHead[target.turn];
      const total = cost + (isRefused ? costs.refusedTurnCost(vertex, target.turn, target.share, elapsed) : step);
      arrivals.push({ target: index, onto, cost: total, isRefused });
    });

    [this.cost, this.target] = [ceiling, NONE];
    for (const arrival of arrivals) {
      const isShut =
        arrival.isRefused ||
        arrivals.some((other) => other.isRefused && other.onto === arrival.onto && other.cost < arrival.cost);
      if (!isShut && arrival.cost < this.cost) [this.cost, this.target] = [arrival.cost, arrival.target];
    }
  }
}
