import FlatQueue from 'flatqueue';
import { inBatches, type Work } from '../background.js';
import { INFINITE } from '../cost/cost-model.js';
import type { LiveCosts } from '../cost/live-costs.js';
import type { HierarchyColumns } from '../map/format.js';
import type { Graph } from '../map/graph.js';
import type { Edge, Turn, Vertex } from '../map/ids.js';
import { mapSized } from '../memory.js';
import { type Metric, RowWeigher, VALUES_PER_BATCH } from './customize.js';
import { firstPart } from './parts.js';
import { arcBetween, hostRow, isUpRow, oppositeRow, rowOfArc, vertexOfRow } from './shape.js';

const ROWS_PER_BATCH = 1024;

/** For each row, the lower rows that have a triangle with it. A whole sweep does without this; a patch cannot. */
export interface LowerRows {
  first: Int32Array;
  rows: Int32Array;
}

const lowerRowsByShape = new WeakMap<HierarchyColumns, LowerRows>();

/** Shared by the metrics of one map. */
export function* lowerRowsOf(shape: HierarchyColumns): Work<LowerRows> {
  const lowerRows = lowerRowsByShape.get(shape) ?? (yield* findLowerRows(shape));
  lowerRowsByShape.set(shape, lowerRows);
  return lowerRows;
}

function* findLowerRows({ firstArc, arcTop }: HierarchyColumns): Work<LowerRows> {
  const rowCount = firstArc.length - 1;
  const first = mapSized(Int32Array, rowCount + 1);
  const rows = mapSized(Int32Array, arcTop.length);
  yield* inBatches(rowCount, ROWS_PER_BATCH, (start, end) => {
    for (let row = start; row < end; row++) {
      for (let arc = firstArc[row]; arc < firstArc[row + 1]; arc++) first[hostRow(row, arcTop[arc])]++;
    }
  });
  yield* inBatches(rowCount, VALUES_PER_BATCH, (start, end) => {
    for (let row = start; row < end; row++) first[row + 1] += first[row];
  });
  yield* inBatches(rowCount, ROWS_PER_BATCH, (start, end) => {
    for (let row = start; row < end; row++) {
      for (let arc = firstArc[row]; arc < firstArc[row + 1]; arc++) rows[--first[hostRow(row, arcTop[arc])]] = row;
    }
  });
  return { first, rows };
}

/** Brings a metric up to date after some edges' costs have changed, a row at a time in rank order. */
export class Patcher {
  private readonly queue = new FlatQueue<number>();
  private readonly isQueued: Uint8Array;
  private readonly weigher: RowWeigher;
  private readonly oldWeights: number[] = [];

  constructor(
    private readonly shape: HierarchyColumns,
    private readonly lowerRows: LowerRows,
    private readonly metric: Metric,
  ) {
    this.isQueued = mapSized(Uint8Array, shape.firstArc.length);
    this.weigher = new RowWeigher(shape, metric);
  }

  get isDone(): boolean {
    return this.queue.length === 0;
  }

  touch(graph: Graph, edge: Edge): void {
    for (const head of graph.verticesOf(edge)) {
      graph.forEachTurnInto(head, (tail) => {
        this.enqueue(rowOfArc(tail, head));
      });
    }
  }

  step(costs: LiveCosts): void {
    const row = this.queue.pop() as number;
    const { firstArc } = this.shape;
    const { weight } = this.metric;
    this.isQueued[row] = 0;
    for (let arc = firstArc[row]; arc < firstArc[row + 1]; arc++) {
      this.oldWeights[arc - firstArc[row]] = weight[arc];
      weight[arc] = INFINITE;
    }
    this.weigh(row, costs);
    this.metric.isTotalled?.fill(0, firstArc[row], firstArc[row + 1]);
    for (let arc = firstArc[row]; arc < firstArc[row + 1]; arc++) {
      if (weight[arc] !== this.oldWeights[arc - firstArc[row]]) this.enqueueAbove(row, arc);
    }
  }

  private weigh(row: number, costs: LiveCosts): void {
    const { shape, weigher } = this;
    const { firstTurn, turnHead } = costs.graph.turns;
    const vertex = vertexOfRow(row);
    const setTurn = (tail: Vertex, turn: Turn, top: Vertex): void => {
      if (top > vertex) weigher.setTurn(arcBetween(shape, row, top), turn, costs.turnCost(tail, turn, 1, 0));
    };
    if (isUpRow(row))
      for (let turn = firstTurn[vertex]; turn < firstTurn[vertex + 1]; turn++) setTurn(vertex, turn, turnHead[turn]);
    else
      costs.graph.forEachTurnInto(vertex, (tail, turn) => {
        setTurn(tail, turn, tail);
      });

    const { first, rows } = this.lowerRows;
    weigher.begin(row);
    for (let at = first[row]; at < first[row + 1]; at++)
      weigher.tryThrough(rows[at], arcBetween(shape, rows[at], vertex));
  }

  /** Queues the rows with an arc that was made of the changed one, or that now could be. */
  private enqueueAbove(row: number, changed: number): void {
    const { shape } = this;
    const { firstArc, arcTop } = shape;
    const { weight, parts } = this.metric;
    const top = arcTop[changed];
    const otherRow = oppositeRow(row);
    for (let other = firstArc[otherRow]; other < firstArc[otherRow + 1]; other++) {
      const otherTop = arcTop[other];
      const upperRow = isUpRow(row) ? rowOfArc(otherTop, top) : rowOfArc(top, otherTop);
      if (otherTop === top || this.isQueued[upperRow]) continue;
      const upper = arcBetween(shape, upperRow, Math.max(top, otherTop));
      const through = Math.min(weight[changed] + weight[other], INFINITE);
      const wasPart = firstPart(parts, upper) === (isUpRow(row) ? other : changed);
      if (through < weight[upper] || (wasPart && through > weight[upper])) this.enqueue(upperRow);
    }
  }

  private enqueue(row: number): void {
    if (this.isQueued[row]) return;
    this.isQueued[row] = 1;
    this.queue.push(row, row);
  }
}
