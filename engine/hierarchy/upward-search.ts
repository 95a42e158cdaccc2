import { INFINITE } from '../cost/cost-model.js';
import type { HierarchyColumns } from '../map/format.js';
import { type Ids, NONE, type Vertex } from '../map/ids.js';
import { mapSized } from '../memory.js';
import type { Terminal } from '../search/search.js';
import { arcBetween, oppositeRow } from './shape.js';

/** The terminals' vertices and all their ancestors, in ascending order, at the start of `scratch`. */
export function ancestorsOf(treeParent: Ids<Vertex>, terminals: readonly Terminal[], scratch: Int32Array): Ids<Vertex> {
  let count = 0;
  // In postorder, an ancestor that is not below the next start is that start's ancestor too.
  for (let start = nextAbove(terminals, NONE, treeParent.length); start < treeParent.length;) {
    const end = nextAbove(terminals, start, treeParent.length);
    for (let vertex = start; vertex !== NONE && vertex < end; vertex = treeParent[vertex]) scratch[count++] = vertex;
    start = end;
  }
  return scratch.subarray(0, count);
}

/** There are seldom so many terminals that sorting them would be quicker. */
function nextAbove(terminals: readonly Terminal[], last: Vertex, most: number): Vertex {
  let next = most;
  for (const { vertex } of terminals) if (vertex > last && vertex < next) next = vertex;
  return next;
}

/** Least costs between some terminals and their ancestors: up from sources, or down to targets. Needs no heap. */
export class UpwardSearch {
  readonly cost: Int32Array;

  constructor(
    private readonly shape: HierarchyColumns,
    private readonly rowOf: (vertex: Vertex) => number,
  ) {
    this.cost = mapSized(Int32Array, shape.treeParent.length).fill(INFINITE);
  }

  start(terminals: readonly Terminal[]): void {
    for (const { vertex, cost } of terminals) this.cost[vertex] = Math.min(this.cost[vertex], cost);
  }

  /** Call for each ancestor in ascending order. */
  relax(vertex: Vertex, weight: Int32Array): void {
    const { cost } = this;
    const { firstArc, arcTop } = this.shape;
    const here = cost[vertex];
    const row = this.rowOf(vertex);
    for (let arc = firstArc[row], end = firstArc[row + 1]; arc < end; arc++) {
      const top = arcTop[arc];
      // A minimum without a branch: whether an arc improves its top is too random for the processor to predict.
      const gain = (here + weight[arc] - cost[top]) | 0;
      cost[top] += gain & (gain >> 31);
    }
  }

  /** Lowers a vertex's cost by the arcs between it and its ancestors in the other direction. Call from the top down. */
  descendTo(vertex: Vertex, weight: Int32Array): void {
    const { cost } = this;
    const { firstArc, arcTop } = this.shape;
    const row = oppositeRow(this.rowOf(vertex));
    let least = cost[vertex];
    for (let arc = firstArc[row], end = firstArc[row + 1]; arc < end; arc++) {
      const gain = (weight[arc] + cost[arcTop[arc]] - least) | 0;
      least = (least + (gain & (gain >> 31))) | 0;
    }
    cost[vertex] = least;
  }

  /**
   * Finds the arcs that gave `ancestors[index]` its cost, from the top down, and the terminal where they end.
   * Looking for them here is cheaper than recording one at every improvement.
   */
  trace(ancestors: Ids<Vertex>, index: number, weight: Int32Array): { arcs: number[]; terminal: Vertex } {
    const { cost } = this;
    const arcs: number[] = [];
    let top = ancestors[index];
    while (--index >= 0) {
      const vertex = ancestors[index];
      if (cost[vertex] > cost[top]) continue;
      const arc = arcBetween(this.shape, this.rowOf(vertex), top);
      if (arc !== NONE && cost[vertex] + weight[arc] === cost[top]) {
        arcs.push(arc);
        top = vertex;
      }
    }
    return { arcs, terminal: top };
  }

  clear(ancestors: Ids<Vertex>): void {
    for (let index = 0; index < ancestors.length; index++) this.cost[ancestors[index]] = INFINITE;
  }
}
