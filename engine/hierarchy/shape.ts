// A customizable contraction hierarchy, after Dibbelt, Strasser and Wagner, on the turn graph as in Buchhold, Wagner,
// Zeitz and Zündorf. Unlike theirs, arcs are directed from the start, so a direction that no turns make up never exists.
//
// Vertices are numbered by rank, in postorder of the elimination tree (`treeParent`). An arc is stored at its lower
// end, in one of two rows: arcs that lead up from the vertex, and arcs that lead down to it. `firstArc` is by row;
// `arcTop` is the arc's upper end, always an ancestor, and ascends within a row.
import type { HierarchyColumns } from '../map/format.js';
import { type Ids, NONE, type Vertex } from '../map/ids.js';
import { mapSized } from '../memory.js';

export const upRow = (vertex: Vertex): number => 2 * vertex;
export const downRow = (vertex: Vertex): number => 2 * vertex + 1;
export const oppositeRow = (row: number): number => row ^ 1;
export const isUpRow = (row: number): boolean => (row & 1) === 0;
export const vertexOfRow = (row: number): Vertex => row >> 1;

/** The row that holds the arc from `tail` to `head`. */
export function rowOfArc(tail: Vertex, head: Vertex): number {
  return tail < head ? upRow(tail) : downRow(head);
}

/** The row in which a triangle makes an arc, when `lower` has an arc with that top and its opposite row a higher one. */
export function hostRow(lower: number, top: Vertex): number {
  return isUpRow(lower) ? downRow(top) : upRow(top);
}

/** The row's arc with that top, or NONE. */
export function arcBetween({ firstArc, arcTop }: HierarchyColumns, row: number, top: Vertex): number {
  const end = firstArc[row + 1];
  let low = firstArc[row];
  let high = end;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (arcTop[middle] < top) low = middle + 1;
    else high = middle;
  }
  return low < end && arcTop[low] === top ? low : NONE;
}

/**
 * Finds each row's lower triangles during a sweep in rank order, without a reversed copy of the arcs.
 * A finished row waits at the top of its next arc, and moves on by one arc when the sweep gets there.
 */
export class WaitingRows {
  /** The arc with which each finished row is waiting. */
  readonly arc: Int32Array;
  private readonly first: Int32Array;
  private readonly next: Int32Array;

  constructor(private readonly firstArc: Int32Array) {
    const rowCount = firstArc.length - 1;
    this.arc = mapSized(Int32Array, rowCount);
    this.first = mapSized(Int32Array, rowCount).fill(NONE);
    this.next = mapSized(Int32Array, rowCount);
  }

  /** Takes a lower row whose waiting arc, joined to a higher arc of its opposite row, makes an arc of `row`. */
  take(row: number): number {
    const lower = this.first[row];
    if (lower !== NONE) this.first[row] = this.next[lower];
    return lower;
  }

  /** Has `row` wait with `arc`, unless that is past its last. */
  wait(row: number, arc: number, arcTop: Ids<Vertex>): void {
    if (arc === this.firstArc[row + 1]) return;
    const host = hostRow(row, arcTop[arc]);
    this.arc[row] = arc;
    this.next[row] = this.first[host];
    this.first[host] = row;
  }
}
