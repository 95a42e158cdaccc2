import FlatQueue from 'flatqueue';
import { type CostModel, INFINITE } from '../cost/cost-model.js';
import type { Graph } from '../map/graph.js';
import { type Ids, NONE, type Turn, type Vertex } from '../map/ids.js';
import { cheapestAt, type Outcome, type Path, type Problem } from './search.js';

/** Estimates the cost from the end of a vertex to the goal; INFINITE if there is no way. */
export type Bound = (vertex: Vertex) => number;

/** With this bound, A* is Dijkstra's algorithm. */
export const NO_BOUND: Bound = () => 0;

const UNSEEN = 0;
const QUEUED = 1;
const SETTLED = 2;

/**
 * A* on the turn graph. No vertex is settled twice, so a consistent bound gives the least cost,
 * and one that is `w` times a consistent bound gives at most `w` times the least cost.
 */
export class AStar {
  private readonly queue = new FlatQueue<Vertex>();
  private readonly state: Uint8Array;
  private readonly cost: Int32Array;
  private readonly estimate: Int32Array;
  private readonly previous: Ids<Vertex>;
  private readonly previousTurn: Ids<Turn>;
  private readonly isTarget: Uint8Array;
  /** What the last search touched, so that clearing costs no more than searching. */
  private readonly seen: Ids<Vertex>;
  private seenCount = 0;

  constructor(private readonly graph: Graph) {
    const count = graph.vertexCount;
    this.state = new Uint8Array(count);
    this.cost = new Int32Array(count);
    this.estimate = new Int32Array(count);
    this.previous = new Int32Array(count);
    this.previousTurn = new Int32Array(count);
    this.isTarget = new Uint8Array(count);
    this.seen = new Int32Array(count);
  }

  search({ sources, targets, ceiling }: Problem, costs: CostModel, bound: Bound): Outcome {
    const { queue, state, cost, isTarget } = this;
    const { firstTurn, turnHead } = this.graph.turns;
    this.clear();
    for (const { vertex } of targets) isTarget[vertex] = 1;
    for (const source of sources) this.reach(source.vertex, source.cost, NONE, NONE, bound);

    let best = ceiling;
    let bestTarget = NONE;
    let settled = 0;
    while ((queue.peekValue() ?? INFINITE) < best) {
      const vertex = queue.pop() as Vertex;
      if (state[vertex] === SETTLED) continue;
      state[vertex] = SETTLED;
      settled++;
      const here = cost[vertex];
      if (isTarget[vertex]) {
        const target = cheapestAt(targets, vertex);
        if (here + targets[target].cost < best) {
          best = here + targets[target].cost;
          bestTarget = target;
        }
      }
      for (let turn = firstTurn[vertex]; turn < firstTurn[vertex + 1]; turn++) {
        const head = turnHead[turn];
        if (state[head] !== SETTLED) this.reach(head, here + costs.turnCost(vertex, turn, 1), vertex, turn, bound);
      }
    }

    for (const { vertex } of targets) isTarget[vertex] = 0;
    const path = bestTarget === NONE ? undefined : this.pathTo(targets[bestTarget].vertex, best, bestTarget);
    return { path, settled };
  }

  private reach(vertex: Vertex, cost: number, from: Vertex, turn: Turn, bound: Bound): void {
    if (cost >= INFINITE) return;
    if (this.state[vertex] === UNSEEN) {
      this.state[vertex] = QUEUED;
      this.seen[this.seenCount++] = vertex;
      this.estimate[vertex] = bound(vertex);
    } else if (cost >= this.cost[vertex]) {
      return;
    }
    this.cost[vertex] = cost;
    this.previous[vertex] = from;
    this.previousTurn[vertex] = turn;
    this.queue.push(vertex, cost + this.estimate[vertex]);
  }

  private pathTo(end: Vertex, cost: number, target: number): Path {
    const turns: Turn[] = [];
    let source = end;
    for (; this.previous[source] !== NONE; source = this.previous[source]) turns.push(this.previousTurn[source]);
    return { cost, source, turns: turns.reverse(), target };
  }

  private clear(): void {
    for (let index = 0; index < this.seenCount; index++) this.state[this.seen[index]] = UNSEEN;
    this.seenCount = 0;
    this.queue.clear();
  }
}
