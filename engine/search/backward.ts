import { INFINITE } from '../cost/cost-model.js';
import type { Graph } from '../map/graph.js';
import { NONE, type Turn, type Vertex } from '../map/ids.js';
import { Labels, SETTLED, type Visitor } from './labels.js';
import type { Target } from './search.js';

export type TurnCost = (tail: Vertex, turn: Turn, share: number) => number;

/** Dijkstra's algorithm against the traffic. A vertex's cost is that from its end to the targets. */
export class BackwardSearch {
  readonly labels: Labels;

  constructor(private readonly graph: Graph) {
    this.labels = new Labels(graph.vertexCount);
  }

  /** It cannot know when the vehicle gets anywhere, so it tells the visitor no time. */
  search(targets: readonly Target[], costOf: TurnCost, visit?: Visitor, mostSettled = INFINITE): void {
    const { labels, graph } = this;
    const reach = (vertex: Vertex, cost: number, parent: Vertex, turn: Turn): void => {
      if (cost < INFINITE && labels.improve(vertex, cost, parent, turn)) labels.queue.push(vertex, cost);
    };
    const stepBack = (tail: Vertex, turn: Turn): void => {
      if (labels.state[tail] === SETTLED) return;
      const head = graph.turns.turnHead[turn];
      reach(tail, labels.cost[head] + costOf(tail, turn, 1), head, turn);
    };

    labels.clear();
    for (const { vertex, turn, share } of targets)
      reach(vertex, turn === NONE ? 0 : costOf(vertex, turn, share), NONE, turn);
    for (let settled = 0; settled < mostSettled; settled++) {
      const vertex = labels.settleNext(INFINITE);
      if (vertex === NONE) return;
      if (!visit || visit(vertex, labels, 0)) graph.forEachTurnInto(vertex, stepBack);
    }
  }
}
