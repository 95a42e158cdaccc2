import FlatQueue from 'flatqueue';
import { INFINITE } from '../cost/cost-model.js';
import type { LiveCosts } from '../cost/live-costs.js';
import type { Graph } from '../map/graph.js';
import { type Ids, NONE, type Turn, type Vertex } from '../map/ids.js';
import { Finish } from './finish.js';
import { type Algorithm, cheapestAt, type Outcome, type Path, type Problem, type Source } from './search.js';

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
 *
 * A vehicle never waits or circles for a road to open: each vertex keeps the time of its cheapest path, and a road
 * that is shut when the cheapest path gets to it is shut to every costlier one.
 */
export class AStar {
  private readonly queue = new FlatQueue<Vertex>();
  private readonly state: Uint8Array;
  private readonly cost: Int32Array;
  private readonly estimate: Int32Array;
  private readonly elapsed: Uint32Array;
  private readonly previous: Ids<Vertex>;
  private readonly previousTurn: Ids<Turn>;
  private readonly isTarget: Uint8Array;
  /** What the last search touched, so that clearing costs no more than searching. */
  private readonly seen: Ids<Vertex>;
  private seenCount = 0;
  /** The cheapest path to a vertex that found its road shut. */
  private readonly refused = new Map<Vertex, number>();

  constructor(private readonly graph: Graph) {
    const count = graph.vertexCount;
    this.state = new Uint8Array(count);
    this.cost = new Int32Array(count);
    this.estimate = new Int32Array(count);
    this.elapsed = new Uint32Array(count);
    this.previous = new Int32Array(count);
    this.previousTurn = new Int32Array(count);
    this.isTarget = new Uint8Array(count);
    this.seen = new Int32Array(count);
  }

  search(problem: Problem, bound: Bound, algorithm: Algorithm): Outcome {
    const { costs, sources, targets, mostSettled = INFINITE } = problem;
    const { isTimed } = costs;
    const { queue, state, cost, isTarget, refused } = this;
    const { firstTurn, turnHead } = this.graph.turns;
    this.clear();
    for (const { vertex } of targets) isTarget[vertex] = 1;
    for (const source of sources) this.reach(source.vertex, source.cost, NONE, NONE, bound);

    const finish = new Finish(problem);
    let settled = 0;
    while ((queue.peekValue() ?? INFINITE) < finish.cost && settled < mostSettled) {
      const vertex = queue.pop() as Vertex;
      if (state[vertex] === SETTLED) continue;
      state[vertex] = SETTLED;
      settled++;
      const here = cost[vertex];
      if (refused.size > 0 && this.previous[vertex] !== NONE && here > (refused.get(vertex) ?? INFINITE)) continue;
      const elapsed = isTimed ? this.settleTime(vertex, costs, sources) : 0;
      if (isTarget[vertex]) finish.offer(vertex, here, elapsed);
      for (let turn = firstTurn[vertex]; turn < firstTurn[vertex + 1]; turn++) {
        const head = turnHead[turn];
        if (state[head] === SETTLED) continue;
        const step = costs.turnCost(vertex, turn, 1, elapsed);
        if (step < INFINITE) this.reach(head, here + step, vertex, turn, bound);
        else if (isTimed) this.refuse(head, here + costs.refusedTurnCost(vertex, turn, 1, elapsed));
      }
    }

    for (const { vertex } of targets) isTarget[vertex] = 0;
    if (settled === mostSettled) return { path: undefined, settled, algorithm, gaveUp: true };
    const path =
      finish.target === NONE ? undefined : this.pathTo(targets[finish.target].vertex, finish.cost, finish.target);
    return { path, settled, algorithm };
  }

  private refuse(vertex: Vertex, cost: number): void {
    if (cost < (this.refused.get(vertex) ?? INFINITE)) this.refused.set(vertex, cost);
  }

  private settleTime(vertex: Vertex, costs: LiveCosts, sources: readonly Source[]): number {
    const previous = this.previous[vertex];
    if (previous === NONE) return (this.elapsed[vertex] = sources[cheapestAt(sources, vertex)].elapsed);
    const before = this.elapsed[previous];
    const edge = this.graph.turns.vertexEdge[vertex];
    return (this.elapsed[vertex] = before + costs.durationMs(this.previousTurn[vertex], edge, 0, 1, before));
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
    this.refused.clear();
  }
}
