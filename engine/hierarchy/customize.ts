import { inBatches, type Work } from '../background.js';
import { INFINITE } from '../cost/cost-model.js';
import type { HierarchyColumns, TurnColumns } from '../map/format.js';
import { NONE, type Turn, type Vertex } from '../map/ids.js';
import { mapSized } from '../memory.js';
import { type Parts, partsFor, setParts, setTurnPart } from './parts.js';
import { arcBetween, isUpRow, oppositeRow, rowOfArc, vertexOfRow, WaitingRows } from './shape.js';

/** One set of weights for the hierarchy. */
export interface Metric {
  weight: Int32Array;
  /** Empty in a metric that is only a bound. */
  parts: Parts;
  /** By arc: 1 where a matrix has added up its length and duration. A patch clears the rows that it redoes. */
  isTotalled?: Uint8Array;
}

/** Batches that each take well under a millisecond. */
export const VALUES_PER_BATCH = 16_384;
const VERTICES_PER_BATCH = 512;
const ROWS_PER_BATCH = 32;

/** Lowers the arcs of one row at a time to their cheapest ways through lower vertices, whose rows must be final. */
export class RowWeigher {
  private readonly arcTo: Int32Array;
  private readonly hasParts: boolean;
  private row = 0;

  constructor(
    private readonly shape: HierarchyColumns,
    private readonly metric: Metric,
  ) {
    this.arcTo = mapSized(Int32Array, shape.treeParent.length);
    this.hasParts = metric.parts.length > 0;
  }

  setTurn(arc: number, turn: Turn, cost: number): void {
    this.metric.weight[arc] = cost;
    if (this.hasParts) setTurnPart(this.metric.parts, arc, turn);
  }

  begin(row: number): void {
    const { firstArc, arcTop } = this.shape;
    this.row = row;
    for (let arc = firstArc[row]; arc < firstArc[row + 1]; arc++) this.arcTo[arcTop[arc]] = arc;
  }

  /** `near` is the arc of row `lower` that joins its vertex to this row's. */
  tryThrough(lower: number, near: number): void {
    const { arcTo, row, hasParts } = this;
    const { firstArc, arcTop } = this.shape;
    const { weight, parts } = this.metric;
    const vertex = vertexOfRow(row);
    const isNearFirst = isUpRow(row);
    const nearWeight = weight[near];
    const farRow = oppositeRow(lower);
    const firstFar = firstArc[farRow];
    for (let far = firstArc[farRow + 1] - 1; far >= firstFar && arcTop[far] > vertex; far--) {
      const arc = arcTo[arcTop[far]];
      const through = nearWeight + weight[far];
      if (through < weight[arc]) {
        weight[arc] = through;
        if (hasParts) setParts(parts, arc, isNearFirst ? near : far, isNearFirst ? far : near);
      }
    }
  }
}

/** Computes a whole metric, in one sweep in rank order. */
export function* customize(
  shape: HierarchyColumns,
  { firstTurn, turnHead }: TurnColumns,
  costOf: (tail: Vertex, turn: Turn) => number,
  hasParts = true,
): Work<Metric> {
  const { firstArc, arcTop } = shape;
  const metric = { weight: mapSized(Int32Array, arcTop.length), parts: partsFor(hasParts ? arcTop.length : 0) };
  const weigher = new RowWeigher(shape, metric);
  yield* inBatches(arcTop.length, VALUES_PER_BATCH, (start, end) => metric.weight.fill(INFINITE, start, end));

  yield* inBatches(firstTurn.length - 1, VERTICES_PER_BATCH, (start, end) => {
    for (let tail = start; tail < end; tail++) {
      for (let turn = firstTurn[tail]; turn < firstTurn[tail + 1]; turn++) {
        const head = turnHead[turn];
        if (head === tail) continue;
        weigher.setTurn(arcBetween(shape, rowOfArc(tail, head), Math.max(tail, head)), turn, costOf(tail, turn));
      }
    }
  });

  const waiting = new WaitingRows(firstArc);
  yield* inBatches(firstArc.length - 1, ROWS_PER_BATCH, (start, end) => {
    for (let row = start; row < end; row++) {
      weigher.begin(row);
      for (let lower = waiting.take(row); lower !== NONE; lower = waiting.take(row)) {
        weigher.tryThrough(lower, waiting.arc[lower]);
        waiting.wait(lower, waiting.arc[lower] + 1, arcTop);
      }
      waiting.wait(row, firstArc[row], arcTop);
    }
  });
  return metric;
}
