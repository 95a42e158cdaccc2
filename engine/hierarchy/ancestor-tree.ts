import { INFINITE } from '../cost/cost-model.js';
import type { HierarchyColumns } from '../map/format.js';
import { type Ids, NONE, type Vertex } from '../map/ids.js';
import { mapSized } from '../memory.js';
import type { Terminal } from '../search/search.js';
import { arcBetween, oppositeRow } from './shape.js';

/**
 * The cheapest paths between some terminals and each of a set of ancestors. Unlike `UpwardSearch` it records parents
 * as it goes, which pays where many paths are traced and not one.
 */
export class AncestorTree {
  readonly cost: Int32Array;
  /** Toward the terminals, where it is NONE. */
  readonly parent: Ids<Vertex>;

  constructor(
    private readonly shape: HierarchyColumns,
    private readonly rowOf: (vertex: Vertex) => number,
  ) {
    this.cost = mapSized(Int32Array, shape.treeParent.length);
    this.parent = mapSized(Int32Array, shape.treeParent.length);
  }

  /** Finds the paths that only climb, as far as they cost less than `ceiling`. */
  climb(ancestors: Ids<Vertex>, terminals: readonly Terminal[], weight: Int32Array, ceiling: number): void {
    const { cost, parent } = this;
    const { firstArc, arcTop } = this.shape;
    for (let index = 0; index < ancestors.length; index++) {
      cost[ancestors[index]] = INFINITE;
      parent[ancestors[index]] = NONE;
    }
    for (const terminal of terminals) cost[terminal.vertex] = Math.min(cost[terminal.vertex], terminal.cost);
    for (let index = 0; index < ancestors.length; index++) {
      const vertex = ancestors[index];
      const here = cost[vertex];
      if (here >= ceiling) continue;
      const row = this.rowOf(vertex);
      for (let arc = firstArc[row], end = firstArc[row + 1]; arc < end; arc++) {
        const top = arcTop[arc];
        const through = (here + weight[arc]) | 0;
        if (through >= cost[top]) continue;
        cost[top] = through;
        parent[top] = vertex;
      }
    }
  }

  /** Makes a vertex's cost final, by the paths that come down to it. Call from the top down. */
  descendTo(vertex: Vertex, weight: Int32Array): number {
    const { cost, parent } = this;
    const { firstArc, arcTop } = this.shape;
    const row = oppositeRow(this.rowOf(vertex));
    let least = cost[vertex];
    for (let arc = firstArc[row], end = firstArc[row + 1]; arc < end; arc++) {
      const through = (weight[arc] + cost[arcTop[arc]]) | 0;
      if (through >= least) continue;
      least = through;
      parent[vertex] = arcTop[arc];
    }
    return (cost[vertex] = least);
  }

  /** The arcs from a vertex to the terminal where they end. */
  trace(start: Vertex): { arcs: number[]; terminal: Vertex } {
    const { parent, shape } = this;
    const arcs: number[] = [];
    let vertex = start;
    for (let next = parent[vertex]; next !== NONE; vertex = next, next = parent[vertex]) {
      const row = next < vertex ? this.rowOf(next) : oppositeRow(this.rowOf(vertex));
      arcs.push(arcBetween(shape, row, Math.max(vertex, next)));
    }
    return { arcs, terminal: vertex };
  }
}
