import { IdIndex } from '../../engine/map/id-index.js';
import { NONE } from '../../engine/map/ids.js';
import { List } from '../list.js';
import type { Tally } from '../report.js';
import type { NodeCollector } from './collect-nodes.js';
import type { WayCollector } from './collect-ways.js';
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

/** Marks every copy but the last of a way that the file holds more than once, as files joined end to end do. */
function findSuperseded(ids: Float64Array): Uint8Array {
  const isSuperseded = new Uint8Array(ids.length);
  if (ids.every((id, index) => index === 0 || id > ids[index - 1])) return isSuperseded;
  const later = new IdIndex(ids.length);
  for (let index = ids.length - 1; index >= 0; index--) {
    if (later.find(ids[index], 0, (other) => ids[other] === ids[index]) === NONE) later.add(ids[index], 0, index);
    else isSuperseded[index] = 1;
  }
  return isSuperseded;
}

/** No road is invented across a node that the extract has cut off. */
export function findPieces(ways: WayCollector, known: NodeCollector, tally: Tally): Pieces {
  const way = new List(Int32Array);
  const isWhole = new List(Int8Array);
  const firstNode = new List(Int32Array);
  const nodes = new Int32Array(ways.nodeIds.length);
  let end = 0;
  firstNode.push(0);

  const isSuperseded = findSuperseded(ways.id.view());
  for (let index = 0; index < ways.id.length; index++) {
    if (isSuperseded[index]) {
      tally.skip('repeatedWays');
      continue;
    }
    const piecesBefore = way.length;
    const last = ways.firstNode.items[index + 1] - 1;
    let start = end;
    let isCut = false;
    for (let at = ways.firstNode.items[index]; at <= last; at++) {
      const node = known.indexOf(ways.nodeIds.items[at]);
      const isPresent = known.isPresent(node);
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
