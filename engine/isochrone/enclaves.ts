import { LOCAL_ZONE_PENALTY } from '../cost/cost-model.js';
import type { LiveCosts } from '../cost/live-costs.js';
import type { Turn, Vertex } from '../map/ids.js';
import { type Labels, UNSEEN } from '../search/labels.js';

/** Any larger part of the network is taken to have a way in with no penalty. */
const MOST_VERTICES = 2000;

/** Tells the public roads that lie behind local ones from those that merely have a short cut through them. */
export class Enclaves {
  private readonly known = new Map<Vertex, boolean>();

  constructor(
    private readonly costs: LiveCosts,
    private readonly direction: 'from' | 'to',
  ) {}

  /** Walks from a vertex toward the search's origin with no penalty, and looks for a path that has had fewer. */
  has(start: Vertex, { state, cost }: Labels): boolean {
    const found = new Set([start]);
    let isEnclave = true;
    for (const vertex of found) {
      const isCheaper = state[vertex] !== UNSEEN && cost[vertex] < cost[start] - LOCAL_ZONE_PENALTY / 2;
      const known = this.known.get(vertex);
      if (isCheaper || known === false || found.size > MOST_VERTICES) {
        isEnclave = false;
        break;
      }
      if (known === undefined) this.addFreeNeighbours(vertex, found);
    }
    for (const vertex of isEnclave ? found : [start]) this.known.set(vertex, isEnclave);
    return isEnclave;
  }

  private addFreeNeighbours(vertex: Vertex, found: Set<Vertex>): void {
    const { costs } = this;
    const { firstTurn, turnHead } = costs.graph.turns;
    const isFree = (tail: Vertex, turn: Turn): boolean => costs.turnCost(tail, turn, 1, 0) < LOCAL_ZONE_PENALTY;
    if (this.direction === 'from')
      costs.graph.forEachTurnInto(vertex, (tail, turn) => isFree(tail, turn) && found.add(tail));
    else
      for (let turn = firstTurn[vertex]; turn < firstTurn[vertex + 1]; turn++)
        if (isFree(vertex, turn)) found.add(turnHead[turn]);
  }
}
