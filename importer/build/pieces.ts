import { List } from '../list.js';
import type { Tally } from '../report.js';
import type { NodeCollector } from '../collect/nodes.js';
import type { WayCollector } from '../collect/ways.js';
import { lookUp, sortedIndexes } from './group.js';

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

/** Each start's place between the least and the greatest, in CURVE_BITS. */
function scaled(starts: Int32Array, coordinates: Int32Array): Int32Array {
  const values = lookUp(coordinates, starts.slice());
  let [least, most] = [Infinity, -Infinity];
  for (let at = 0; at < values.length; at++) {
    least = Math.min(least, values[at]);
    most = Math.max(most, values[at]);
  }
  for (let at = 0; at < values.length; at++) values[at] = ((values[at] - least) / (most - least + 1)) * 2 ** CURVE_BITS;
  return values;
}

/** Puts a zero above each bit. */
function spread(bits: number): number {
  const bytes = (bits | (bits << 8)) & 0x00ff00ff;
  const nibbles = (bytes | (bytes << 4)) & 0x0f0f0f0f;
  const pairs = (nibbles | (nibbles << 2)) & 0x33333333;
  return (pairs | (pairs << 1)) & 0x55555555;
}

function curveOrder(starts: Int32Array, { latE7, lonE7 }: NodeCollector): Int32Array {
  const [keys, columns] = [scaled(starts, latE7), scaled(starts, lonE7)];
  for (let at = 0; at < keys.length; at++) keys[at] = (spread(keys[at]) << 1) | spread(columns[at]);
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

  const starts = lookUp(nodes, firstNode.view().slice(0, -1));
  return {
    way: way.view(),
    isWhole: isWhole.view(),
    firstNode: firstNode.view(),
    nodes,
    order: curveOrder(starts, known),
  };
}
