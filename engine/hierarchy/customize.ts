import { type CostModel, INFINITE } from '../cost/cost-model.js';
import type { HierarchyColumns, TurnColumns } from '../map/format.js';
import { NONE } from '../map/ids.js';
import { isUpRow, oppositeRow, rowOfArc, vertexOfRow, WaitingRows } from './shape.js';

/** One set of weights for the hierarchy. */
export interface Metric {
  weight: Int32Array;
  /** Two entries an arc: the arcs that it joins, in driving order, or NONE and the turn that it stands for. */
  parts: Int32Array;
}

function sharedInt32Array(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT));
}

export function customize(shape: HierarchyColumns, turns: TurnColumns, costs: CostModel): Metric {
  const arcCount = shape.arcTop.length;
  const metric = { weight: sharedInt32Array(arcCount).fill(INFINITE), parts: sharedInt32Array(2 * arcCount) };
  weighTurns(shape, turns, costs, metric);
  const waiting = new WaitingRows(shape.firstArc);
  const arcTo = new Int32Array(shape.treeParent.length);
  for (let row = 0; row < shape.firstArc.length - 1; row++) weighRow(shape, row, waiting, arcTo, metric);
  return metric;
}

function weighTurns(
  { firstArc, arcTop }: HierarchyColumns,
  turns: TurnColumns,
  costs: CostModel,
  metric: Metric,
): void {
  const { firstTurn, turnHead } = turns;
  for (let tail = 0; tail < firstTurn.length - 1; tail++) {
    for (let turn = firstTurn[tail]; turn < firstTurn[tail + 1]; turn++) {
      const head = turnHead[turn];
      if (head === tail) continue;
      const top = Math.max(tail, head);
      let arc = firstArc[rowOfArc(tail, head)];
      while (arcTop[arc] !== top) arc++;
      metric.weight[arc] = costs.turnCost(tail, turn, 1);
      metric.parts[2 * arc] = NONE;
      metric.parts[2 * arc + 1] = turn;
    }
  }
}

/** Lowers each arc of a row to its cheapest way through a lower vertex. Lower rows are already final. */
function weighRow(shape: HierarchyColumns, row: number, waiting: WaitingRows, arcTo: Int32Array, metric: Metric): void {
  const { firstArc, arcTop } = shape;
  const { weight, parts } = metric;
  const vertex = vertexOfRow(row);
  const nearSlot = isUpRow(row) ? 0 : 1;
  for (let arc = firstArc[row]; arc < firstArc[row + 1]; arc++) arcTo[arcTop[arc]] = arc;

  for (let lower = waiting.take(row); lower !== NONE; lower = waiting.take(row)) {
    const near = waiting.arc[lower];
    const nearWeight = weight[near];
    const farRow = oppositeRow(lower);
    const firstFar = firstArc[farRow];
    for (let far = firstArc[farRow + 1] - 1; far >= firstFar && arcTop[far] > vertex; far--) {
      const arc = arcTo[arcTop[far]];
      const through = nearWeight + weight[far];
      if (through < weight[arc]) {
        weight[arc] = through;
        parts[2 * arc + nearSlot] = near;
        parts[2 * arc + 1 - nearSlot] = far;
      }
    }
    waiting.wait(lower, near + 1, arcTop);
  }
  waiting.wait(row, firstArc[row], arcTop);
}
