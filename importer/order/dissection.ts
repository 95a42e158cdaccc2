// Nested dissection by inertial flow (Schild and Sommer), with edge cuts on the junction graph:
// the roads of a cut are a separator of the turn graph.
import { type Edge, type Ids, type Junction, reverseOf, roadOf } from '../../engine/map/ids.js';
import type { Core } from './core.js';
import { CellGraph, MinCut } from './min-cut.js';

/** The share of a cell at each end of an axis that a cut must keep apart. */
const TERMINAL_SHARE = 0.25;

/** In shared memory. Threads work on different cells, which never write to the same entry. */
export interface Layout extends Pick<Core, 'degree' | 'firstExit' | 'exitEdge' | 'edgeTail' | 'width'> {
  /** A cell is one range of every axis's order. Splitting it keeps each half sorted, so nothing is sorted twice. */
  byAxis: Ids<Junction>[];
  /** The same by number, which keeps neighbours near each other in memory. */
  byNumber: Ids<Junction>;
  /** A junction's index in `byNumber`. Less the cell's start, it is its node in the cell's graph. */
  position: Int32Array;
  /** An edge's arc in its cell's graph. */
  edgeArc: Int32Array;
  /** The edges by rank. */
  order: Ids<Edge>;
}

export interface Cell {
  start: number;
  end: number;
  /** Its own edges, which take the ranks just below `rankEnd`. */
  arcCount: number;
  rankEnd: number;
}

/** Ranks all the edges of a cell, or only its cut. Returns the cells that are left to do. */
export function dissect(layout: Layout, cell: Cell, isWhole: boolean): Cell[] {
  const dissection = new Dissection(layout, cell);
  const cells = [cell];
  for (let next = cells.pop(); next; next = isWhole ? cells.pop() : undefined) {
    if (next.arcCount > 0) cells.push(...dissection.halve(next));
  }
  return cells;
}

class Dissection {
  private readonly graph: CellGraph;
  private readonly minCut: MinCut;
  private readonly arcEdge: Ids<Edge>;
  private readonly isInFirstHalf: Uint8Array;
  private readonly scratch: Int32Array;
  private readonly orders: Ids<Junction>[];

  /** It has room for this cell and those within it. */
  constructor(
    private readonly layout: Layout,
    { start, end, arcCount }: Cell,
  ) {
    this.graph = new CellGraph(end - start, arcCount);
    this.minCut = new MinCut(this.graph);
    this.arcEdge = new Int32Array(arcCount);
    this.isInFirstHalf = new Uint8Array(end - start);
    this.scratch = new Int32Array(end - start);
    this.orders = [...layout.byAxis, layout.byNumber];
  }

  halve({ start, end, arcCount, rankEnd }: Cell): [Cell, Cell] {
    this.loadCell(start, end);
    this.findCut(start, end);
    const belowCut = this.rankCut(rankEnd);
    const firstCount = this.countFirstHalfsArcs() - (rankEnd - belowCut) / 2;
    const middle = this.split(start, end);
    return [
      { start, end: middle, arcCount: firstCount, rankEnd: belowCut },
      { start: middle, end, arcCount: arcCount - (rankEnd - belowCut) - firstCount, rankEnd: belowCut - firstCount },
    ];
  }

  private loadCell(start: number, end: number): void {
    const { graph, arcEdge } = this;
    const { degree, firstExit, exitEdge, edgeTail, width, position, edgeArc } = this.layout;
    const junctions = this.layout.byNumber;
    let arc = 0;
    for (let index = start; index < end; index++) {
      const junction = junctions[index];
      for (let exit = firstExit[junction], last = exit + degree[junction]; exit < last; exit++) {
        const edge = exitEdge[exit];
        const neighbour = position[edgeTail[reverseOf(edge)]];
        if (neighbour < start || neighbour >= end) continue;
        graph.head[arc] = neighbour - start;
        graph.capacity[arc] = width[roadOf(edge)];
        arcEdge[arc] = edge;
        edgeArc[edge] = arc++;
      }
      graph.firstArc[index - start + 1] = arc;
    }
    graph.nodeCount = end - start;
    while (--arc >= 0) graph.twin[arc] = edgeArc[reverseOf(arcEdge[arc])];
  }

  /** Keeps the cut that is smallest for the number of pairs of nodes that it sets apart. */
  private findCut(start: number, end: number): void {
    const { minCut, scratch, isInFirstHalf } = this;
    const { position, byAxis } = this.layout;
    const count = end - start;
    const terminalCount = Math.max(1, Math.floor(count * TERMINAL_SHARE));
    const evenPairs = (count >> 1) * (count - (count >> 1));
    let bestRatio = Infinity;
    for (const junctions of byAxis) {
      for (let index = 0; index < count; index++) scratch[index] = position[junctions[start + index]] - start;
      if (!minCut.find(scratch, terminalCount, bestRatio * evenPairs)) continue;
      const ratio = minCut.flow / (minCut.sourceSideCount * (count - minCut.sourceSideCount));
      if (ratio >= bestRatio) continue;
      bestRatio = ratio;
      for (let node = 0; node < count; node++) isInFirstHalf[node] = minCut.isOnSourceSide(node) ? 1 : 0;
    }
  }

  /** All edges that cross one way, then all that cross back: this leaves the fewest arcs between them. Returns the lowest rank given. */
  private rankCut(rankEnd: number): number {
    const { nodeCount, firstArc, head } = this.graph;
    const { isInFirstHalf } = this;
    const { order } = this.layout;
    let rank = rankEnd;
    for (let node = 0; node < nodeCount; node++) {
      if (!isInFirstHalf[node]) continue;
      for (let arc = firstArc[node]; arc < firstArc[node + 1]; arc++) {
        if (!isInFirstHalf[head[arc]]) order[--rank] = this.arcEdge[arc];
      }
    }
    for (let twin = rankEnd - 1, last = rank; twin >= last; twin--) order[--rank] = reverseOf(order[twin]);
    return rank;
  }

  /** Those that leave it too. */
  private countFirstHalfsArcs(): number {
    const { nodeCount, firstArc } = this.graph;
    let count = 0;
    for (let node = 0; node < nodeCount; node++)
      count += this.isInFirstHalf[node] * (firstArc[node + 1] - firstArc[node]);
    return count;
  }

  private split(start: number, end: number): number {
    const { scratch, isInFirstHalf } = this;
    const { position, byNumber } = this.layout;
    let middle = start;
    for (const junctions of this.orders) {
      let heldCount = 0;
      middle = start;
      for (let index = start; index < end; index++) {
        const junction = junctions[index];
        if (isInFirstHalf[position[junction] - start]) junctions[middle++] = junction;
        else scratch[heldCount++] = junction;
      }
      for (let index = 0; index < heldCount; index++) junctions[middle + index] = scratch[index];
    }
    for (let index = start; index < end; index++) position[byNumber[index]] = index;
    return middle;
  }
}
