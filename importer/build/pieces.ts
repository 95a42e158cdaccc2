import { List } from '../list.js';
import type { Tally } from '../report.js';
import type { NodeCollector } from '../collect/nodes.js';
import type { WayCollector } from '../collect/ways.js';
import { sortedIndexes } from './group.js';

/** The unbroken runs of each way's nodes that lie in the extract. */
export interface Pieces {
  way: Int32Array;
  /** 1 if the piece is all of its way. */
  isWhole: Int8Array;
  /** Into `nodes`, by piece. */
  firstNode: Int32Array;
  nodes: Int32Array;
  /** Along a space-filling curve, so that roads near each other on the ground are near each other in memory. */
  order: Int32Array;
}

const CURVE_BITS = 15;

function curveOrder(starts: Int32Array, { latE7, lonE7 }: NodeCollector): Int32Array {
  const [rows, columns] = [latE7, lonE7].map((coordinates) => {
    const values = starts.map((node) => coordinates[node]);
    const least = values.reduce((a, b) => Math.min(a, b), Infinity);
    const span = values.reduce((a, b) => Math.max(a, b), -Infinity) - least + 1;
    return values.map((value) => ((value - least) / span) * 2 ** CURVE_BITS);
  });
  const keys = rows.map((row, piece) => {
    let key = 0;
    for (let bit = 0; bit < CURVE_BITS; bit++)
      key |= ((row & (1 << bit)) << (bit + 1)) | ((columns[piece] & (1 << bit)) << bit);
    return key;
  });
  return sortedIndexes(keys);
}

/** No road is invented across a node that the extract has cut off. At the edge of a clip, a road runs on to its next node. */
export function findPieces(ways: WayCollector, known: NodeCollector, tally: Tally): Pieces {
  const { wayNodes, isInside } = known;
  const way = new List(Int32Array, ways.count);
  const isWhole = new List(Int8Array, ways.count);
  const firstNode = new List(Int32Array, ways.count + 1);
  const nodes = new Int32Array(wayNodes.length);
  let end = 0;
  firstNode.push(0);

  for (let index = 0; index < ways.count; index++) {
    if (ways.editions.isSuperseded(index)) {
      tally.skip('repeatedWays');
      continue;
    }
    const piecesBefore = way.length;
    const first = ways.firstNode.items[index];
    const last = ways.firstNode.items[index + 1] - 1;
    let start = end;
    let isCut = false;
    for (let at = first; at <= last; at++) {
      const node = wayNodes[at];
      const isKept =
        !isInside ||
        isInside[node] + isInside[wayNodes[Math.max(at - 1, first)]] + isInside[wayNodes[Math.min(at + 1, last)]] > 0;
      const isPresent = isKept && known.isPresent(node);
      isCut ||= !isPresent;
      if (isPresent && (end === start || nodes[end - 1] !== node)) nodes[end++] = node;
      if (isPresent && at < last) continue;
      if (end - start >= 2) {
        way.push(index);
        isWhole.push(isCut ? 0 : 1);
        firstNode.push(end);
        start = end;
      }
      end = start;
    }
    if (way.length === piecesBefore) tally.skip('outsideExtract');
    else tally.kept.ways++;
    if (isCut && way.length > piecesBefore) tally.skip('cutByExtract');
  }

  const starts = firstNode
    .view()
    .slice(0, -1)
    .map((at) => nodes[at]);
  return {
    way: way.view(),
    isWhole: isWhole.view(),
    firstNode: firstNode.view(),
    nodes,
    order: curveOrder(starts, known),
  };
}
