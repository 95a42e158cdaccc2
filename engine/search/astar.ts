import { INFINITE } from '../cost/cost-model.js';
import type { Graph } from '../map/graph.js';
import { NONE, type Turn, type Vertex } from '../map/ids.js';
import { mapSized } from '../memory.js';
import { Finish } from './finish.js';
import { Labels, SETTLED, type Visitor } from './labels.js';
import { type Algorithm, cheapestAt, type Outcome, type Path, type Problem } from './search.js';

/** Estimates the cost from the end of a vertex to the goal; INFINITE if there is no way. */
export type Bound = (vertex: Vertex) => number;

/** With this bound, A* is Dijkstra's algorithm. */
export const NO_BOUND: Bound = () => 0;

/**
 * A* on the turn graph. No vertex is settled twice, so a consistent bound gives the least cost,
 * and one that is `w` times a consistent bound gives at most `w` times the least cost.
 *
 * A vehicle never waits or circles for a road to open: each vertex keeps the time of its cheapest path, and a road
 * that is shut when the cheapest path gets to it is shut to every costlier one.
 */
export class AStar {
  readonly labels: Labels;
  /** By settled vertex, where the costs are timed or there is a visitor. */
  readonly elapsed: Float64Array;
  private readonly isTarget: Uint8Array;
  /** The cheapest path to a vertex that found its road shut. */
  private readonly refused = new Map<Vertex, number>();

  constructor(private readonly graph: Graph) {
    const count = graph.vertexCount;
    this.labels = new Labels(count);
    this.elapsed = mapSized(Float64Array, count);
    this.isTarget = mapSized(Uint8Array, count);
  }

  search(problem: Problem, bound: Bound, algorithm: Algorithm, visit?: Visitor): Outcome {
    const { costs, sources, targets, mostSettled = INFINITE } = problem;
    const { isTimed } = costs;
    const { labels, isTarget, refused } = this;
    const { state, cost, parent } = labels;
    const { firstTurn, turnHead } = this.graph.turns;
    labels.clear();
    refused.clear();
    for (const { vertex } of targets) isTarget[vertex] = 1;
    for (const source of sources) this.reach(source.vertex, source.cost, NONE, NONE, bound);

    const finish = new Finish(problem);
    let settled = 0;
    while (settled < mostSettled) {
      const vertex = labels.settleNext(finish.cost);
      if (vertex === NONE) break;
      settled++;
      const here = cost[vertex];
      if (refused.size > 0 && parent[vertex] !== NONE && here > (refused.get(vertex) ?? INFINITE)) continue;
      const elapsed = isTimed || visit ? this.settleTime(vertex, problem) : 0;
      if (visit && !visit(vertex, labels, elapsed)) continue;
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
    if (cost < INFINITE && cost < (this.refused.get(vertex) ?? INFINITE)) this.refused.set(vertex, cost);
  }

  private settleTime(vertex: Vertex, { costs, sources }: Problem): number {
    const { cost, parent, parentTurn } = this.labels;
    const previous = parent[vertex];
    if (previous === NONE) return (this.elapsed[vertex] = sources[cheapestAt(sources, vertex)].elapsed);
    const before = this.elapsed[previous];
    return (this.elapsed[vertex] =
      before + costs.stepDurationMs(parentTurn[vertex], cost[vertex] - cost[previous], before));
  }

  private reach(vertex: Vertex, cost: number, from: Vertex, turn: Turn, bound: Bound): void {
    const { labels } = this;
    // A vertex is seldom improved twice, so its bound is not worth an array.
    if (cost < INFINITE && labels.improve(vertex, cost, from, turn)) labels.queue.push(vertex, cost + bound(vertex));
  }

  /** `end` must be settled. */
  pathTo(end: Vertex, cost: number, target: number): Path {
    const { parent, parentTurn } = this.labels;
    const turns: Turn[] = [];
    let source = end;
    for (; parent[source] !== NONE; source = parent[source]) turns.push(parentTurn[source]);
    return { cost, source, turns: turns.reverse(), target };
  }
}
