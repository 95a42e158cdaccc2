import { MilepostError } from '../../engine/errors.js';
import { MOST_ARCS_PER_VERTEX } from '../../engine/hierarchy/parts.js';
import { oppositeRow, rowOfArc, upRow, vertexOfRow, WaitingRows } from '../../engine/hierarchy/shape.js';
import type { HierarchyColumns, TurnColumns } from '../../engine/map/format.js';
import { NONE } from '../../engine/map/ids.js';
import { groupIndexes } from '../build/group.js';
import { List } from '../list.js';

/** Generous, so that the largest array of an import is seldom copied. */
const USUAL_ARCS_PER_VERTEX = 12;
/** Most rows are this short, and the built-in sort takes longer to call than to sort them. */
const SHORT_ROW = 24;

function sortRow(tops: Int32Array, start: number, end: number): void {
  if (end - start > SHORT_ROW) {
    tops.subarray(start, end).sort();
    return;
  }
  for (let next = start + 1; next < end; next++) {
    const top = tops[next];
    let at = next;
    for (; at > start && tops[at - 1] > top; at--) tops[at] = tops[at - 1];
    tops[at] = top;
  }
}

/** The hierarchy's arcs: one from `a` to `b` wherever turns lead between them through lower vertices only. */
export function contract({ firstTurn, turnHead }: TurnColumns): Omit<HierarchyColumns, 'treeParent'> {
  const vertexCount = firstTurn.length - 1;
  const turnRow = new Int32Array(turnHead.length);
  const turnTop = new Int32Array(turnHead.length);
  for (let tail = 0; tail < vertexCount; tail++) {
    for (let turn = firstTurn[tail]; turn < firstTurn[tail + 1]; turn++) {
      turnRow[turn] = turnHead[turn] === tail ? NONE : rowOfArc(tail, turnHead[turn]);
      turnTop[turn] = Math.max(tail, turnHead[turn]);
    }
  }
  const turnsByRow = groupIndexes(turnRow, 2 * vertexCount);

  const firstArc = new Int32Array(2 * vertexCount + 1);
  const arcTop = new List(Int32Array, USUAL_ARCS_PER_VERTEX * vertexCount);
  const waiting = new WaitingRows(firstArc);
  const lastRowWith = new Int32Array(vertexCount).fill(NONE);
  const add = (row: number, top: number): void => {
    if (lastRowWith[top] === row) return;
    lastRowWith[top] = row;
    arcTop.push(top);
  };

  for (let row = 0; row < 2 * vertexCount; row++) {
    const vertex = vertexOfRow(row);
    for (let at = turnsByRow.first[row]; at < turnsByRow.first[row + 1]; at++) add(row, turnTop[turnsByRow.items[at]]);
    for (let lower = waiting.take(row); lower !== NONE; lower = waiting.take(row)) {
      const tops = arcTop.items;
      const farRow = oppositeRow(lower);
      for (let far = firstArc[farRow + 1] - 1; far >= firstArc[farRow] && tops[far] > vertex; far--)
        add(row, tops[far]);
      waiting.wait(lower, waiting.arc[lower] + 1, tops);
    }
    firstArc[row + 1] = arcTop.length;
    sortRow(arcTop.items, firstArc[row], arcTop.length);
    if (arcTop.length - firstArc[upRow(vertex)] > MOST_ARCS_PER_VERTEX)
      throw new MilepostError(
        'too_large',
        'The roads are more densely connected than a map can hold. Import a smaller region.',
      );
    waiting.wait(row, firstArc[row], arcTop.items);
  }
  return { firstArc, arcTop: arcTop.view() };
}
