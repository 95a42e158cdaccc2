// Nested dissection by inertial flow (Schild and Sommer), with edge cuts on the junction graph:
// the roads of a cut are a separator of the turn graph.
import { longitudeScale } from '../../engine/geo.js';
import type { RoadColumns } from '../../engine/map/format.js';
import { type Edge, type Ids, type Junction, reverseOf, roadOf } from '../../engine/map/ids.js';
import { startPoint } from '../../engine/map/points.js';
import { sortedIndexes } from '../build/group.js';
import type { OnProgress } from '../read/osm.js';
import { Core } from './core.js';
import { CellGraph, MinCut } from './min-cut.js';

/** North and east components of the directions along which cuts are tried. */
const AXES = [
  [1, 0],
  [0, 1],
  [0.5, 0.5],
  [0.5, -0.5],
];
/** The share of a cell at each end of an axis that a cut must keep apart. */
const TERMINAL_SHARE = 0.25;

/** All edges, from the lowest rank to the highest. */
export function orderEdges(roads: RoadColumns, width: Int32Array, onProgress: OnProgress): Ids<Edge> {
  const core = new Core(roads, width);
  const order = new Int32Array(roads.edgeTail.length);
  for (let index = 0; index < core.removedCount; index++) {
    order[2 * index] = core.removed[index];
    order[2 * index + 1] = reverseOf(core.removed[index]);
  }
  new Dissection(core, sortAlongAxes(core, roads), order, onProgress).run();
  return order;
}

function sortAlongAxes(core: Core, { firstPoint, pointPosition, firstExit, exitEdge }: RoadColumns): Ids<Junction>[] {
  const junctions = core.degree.map((_, junction) => junction).filter((junction) => core.degree[junction] > 0);
  const points = junctions.map((junction) => startPoint(firstPoint, exitEdge[firstExit[junction]]));
  const scale = longitudeScale(points.reduce((sum, point) => sum + pointPosition[2 * point], 0) / points.length);
  return AXES.map(([north, east]) => {
    // Halved and shifted, any position on earth is a non-negative 31-bit key.
    const keys = points.map(
      (point) => (north * pointPosition[2 * point] + east * scale * pointPosition[2 * point + 1]) / 2 + 2 ** 30,
    );
    return sortedIndexes(keys).map((index) => junctions[index]);
  });
}

/** A cell is one range of every axis's order. Splitting it keeps each half sorted, so nothing is sorted twice. */
class Dissection {
  private readonly graph: CellGraph;
  private readonly minCut: MinCut;
  /** A junction's index in the first axis's order. Less the cell's start, it is its node in the cell's graph. */
  private readonly position: Int32Array;
  private readonly arcEdge: Ids<Edge>;
  private readonly edgeArc: Int32Array;
  private readonly isInFirstHalf: Uint8Array;
  private readonly scratch: Int32Array;
  /** Cuts fill the order from the top. */
  private unranked: number;
  private finishedCount = 0;

  constructor(
    private readonly core: Core,
    private readonly byAxis: Ids<Junction>[],
    private readonly order: Ids<Edge>,
    private readonly onProgress: OnProgress,
  ) {
    const nodeCount = byAxis[0].length;
    const arcCount = order.length - 2 * core.removedCount;
    this.graph = new CellGraph(nodeCount, arcCount);
    this.minCut = new MinCut(this.graph);
    this.position = new Int32Array(core.degree.length);
    this.arcEdge = new Int32Array(arcCount);
    this.edgeArc = new Int32Array(order.length);
    this.isInFirstHalf = new Uint8Array(nodeCount);
    this.scratch = new Int32Array(nodeCount);
    this.unranked = order.length;
  }

  run(): void {
    this.byAxis[0].forEach((junction, index) => (this.position[junction] = index));
    this.dissect(0, this.byAxis[0].length);
  }

  private dissect(start: number, end: number): void {
    if (end - start < 2) {
      if (++this.finishedCount % 4096 === 0) this.onProgress(this.finishedCount / this.byAxis[0].length);
      return;
    }
    this.loadCell(start, end);
    this.findCut(start, end);
    this.rankCut();
    const middle = this.split(start, end);
    this.dissect(start, middle);
    this.dissect(middle, end);
  }

  private loadCell(start: number, end: number): void {
    const { core, graph, position, arcEdge, edgeArc } = this;
    let arc = 0;
    for (let index = start; index < end; index++) {
      const junction = this.byAxis[0][index];
      const firstExit = core.firstExit[junction];
      for (let exit = firstExit; exit < firstExit + core.degree[junction]; exit++) {
        const edge = core.exitEdge[exit];
        const neighbour = position[core.headOf(edge)];
        if (neighbour < start || neighbour >= end) continue;
        graph.head[arc] = neighbour - start;
        graph.capacity[arc] = core.width[roadOf(edge)];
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
    const { minCut, position, scratch, isInFirstHalf } = this;
    const count = end - start;
    const terminalCount = Math.max(1, Math.floor(count * TERMINAL_SHARE));
    const evenPairs = (count >> 1) * (count - (count >> 1));
    let bestRatio = Infinity;
    for (const junctions of this.byAxis) {
      for (let index = 0; index < count; index++) scratch[index] = position[junctions[start + index]] - start;
      if (!minCut.find(scratch, terminalCount, bestRatio * evenPairs)) continue;
      const ratio = minCut.flow / (minCut.sourceSideCount * (count - minCut.sourceSideCount));
      if (ratio >= bestRatio) continue;
      bestRatio = ratio;
      for (let node = 0; node < count; node++) isInFirstHalf[node] = minCut.isOnSourceSide(node) ? 1 : 0;
    }
  }

  /** All edges that cross one way, then all that cross back: this leaves the fewest arcs between them. */
  private rankCut(): void {
    const { nodeCount, firstArc, head } = this.graph;
    const { order, isInFirstHalf } = this;
    const top = this.unranked;
    for (let node = 0; node < nodeCount; node++) {
      if (!isInFirstHalf[node]) continue;
      for (let arc = firstArc[node]; arc < firstArc[node + 1]; arc++) {
        if (!isInFirstHalf[head[arc]]) order[--this.unranked] = this.arcEdge[arc];
      }
    }
    for (let rank = top - 1, last = this.unranked; rank >= last; rank--)
      order[--this.unranked] = reverseOf(order[rank]);
  }

  private split(start: number, end: number): number {
    const { position, scratch, isInFirstHalf } = this;
    let middle = start;
    for (const junctions of this.byAxis) {
      let heldCount = 0;
      middle = start;
      for (let index = start; index < end; index++) {
        const junction = junctions[index];
        if (isInFirstHalf[position[junction] - start]) junctions[middle++] = junction;
        else scratch[heldCount++] = junction;
      }
      for (let index = 0; index < heldCount; index++) junctions[middle + index] = scratch[index];
    }
    for (let index = start; index < end; index++) position[this.byAxis[0][index]] = index;
    return middle;
  }
}
