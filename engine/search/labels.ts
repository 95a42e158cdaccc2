import FlatQueue from 'flatqueue';
import { type Ids, NONE, type Turn, type Vertex } from '../map/ids.js';
import { mapSized } from '../memory.js';

export const UNSEEN = 0;
export const QUEUED = 1;
export const SETTLED = 2;

/** Is told of each vertex as it is settled, and says whether the search goes on from there. */
export type Visitor = (vertex: Vertex, labels: Labels, elapsed: number) => boolean;

/** The tree of cheapest paths that a search grows, and its queue. One search after another reuses it. */
export class Labels {
  readonly queue = new FlatQueue<Vertex>();
  readonly state: Uint8Array;
  readonly cost: Int32Array;
  /** Toward the root, where it is NONE. */
  readonly parent: Ids<Vertex>;
  readonly parentTurn: Ids<Turn>;
  /** What the search has touched, so that clearing costs no more than searching. */
  private readonly seen: Ids<Vertex>;
  private seenCount = 0;

  constructor(vertexCount: number) {
    this.state = mapSized(Uint8Array, vertexCount);
    this.cost = mapSized(Int32Array, vertexCount);
    this.parent = mapSized(Int32Array, vertexCount);
    this.parentTurn = mapSized(Int32Array, vertexCount);
    this.seen = mapSized(Int32Array, vertexCount);
  }

  /** False if the vertex has a path that is no costlier. */
  improve(vertex: Vertex, cost: number, parent: Vertex, turn: Turn): boolean {
    if (this.state[vertex] === UNSEEN) {
      this.state[vertex] = QUEUED;
      this.seen[this.seenCount++] = vertex;
    } else if (cost >= this.cost[vertex]) {
      return false;
    }
    this.cost[vertex] = cost;
    this.parent[vertex] = parent;
    this.parentTurn[vertex] = turn;
    return true;
  }

  /** The next vertex in the queue with a key below `ceiling`, or NONE. */
  settleNext(ceiling: number): Vertex {
    const { queue, state } = this;
    while ((queue.peekValue() ?? ceiling) < ceiling) {
      const vertex = queue.pop() as Vertex;
      if (state[vertex] === SETTLED) continue;
      state[vertex] = SETTLED;
      return vertex;
    }
    return NONE;
  }

  queued(): Vertex[] {
    return [...this.seen.subarray(0, this.seenCount)].filter((vertex) => this.state[vertex] === QUEUED);
  }

  clear(): void {
    for (let index = 0; index < this.seenCount; index++) this.state[this.seen[index]] = UNSEEN;
    this.seenCount = 0;
    this.queue.clear();
  }
}
