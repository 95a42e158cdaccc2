import { INFINITE } from '../cost/cost-model.js';
import type { HierarchyColumns } from '../map/format.js';
import { NONE, type Vertex } from '../map/ids.js';
import { mapSized } from '../memory.js';
import type { Bound } from '../search/astar.js';
import type { Terminal } from '../search/search.js';
import { downRow } from './shape.js';
import { ancestorsOf, UpwardSearch } from './upward-search.js';

/**
 * The exact cost to the targets under a metric, computed only for the vertices that A* asks about
 * (Strasser and Zeitz, "CH-Potentials"). It is a valid bound for any costs that are nowhere below the metric's.
 */
export class HierarchyBound {
  private readonly toTargets: UpwardSearch;
  private readonly isFinal: Uint8Array;
  /** The targets' ancestors, then the vertices that have been made final. */
  private readonly touched: Int32Array;
  private touchedCount = 0;

  constructor(private readonly shape: HierarchyColumns) {
    this.toTargets = new UpwardSearch(shape, downRow);
    this.isFinal = mapSized(Uint8Array, shape.treeParent.length);
    this.touched = mapSized(Int32Array, 2 * shape.treeParent.length);
  }

  /** The bound holds until the next call. */
  toward(targets: readonly Terminal[], weight: Int32Array): Bound {
    const { toTargets, isFinal } = this;
    const touched = this.touched.subarray(0, this.touchedCount);
    toTargets.clear(touched);
    for (let index = 0; index < touched.length; index++) isFinal[touched[index]] = 0;

    const ancestors = ancestorsOf(this.shape.treeParent, targets, this.touched);
    this.touchedCount = ancestors.length;
    toTargets.start(targets);
    for (const vertex of ancestors) if (toTargets.cost[vertex] < INFINITE) toTargets.relax(vertex, weight);
    return (vertex) => {
      if (!isFinal[vertex]) this.finalize(vertex, weight);
      return toTargets.cost[vertex];
    };
  }

  /** A vertex's cost follows from its ancestors', so those that are still open come first, from the top. */
  private finalize(start: Vertex, weight: Int32Array): void {
    const { treeParent } = this.shape;
    const { isFinal, touched } = this;
    const firstOpen = this.touchedCount;
    for (let vertex = start; vertex !== NONE && !isFinal[vertex]; vertex = treeParent[vertex])
      touched[this.touchedCount++] = vertex;
    for (let index = this.touchedCount - 1; index >= firstOpen; index--) {
      const vertex = touched[index];
      this.toTargets.descendTo(vertex, weight);
      isFinal[vertex] = 1;
    }
  }
}
