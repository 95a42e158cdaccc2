import { IdIndex } from '../../engine/map/id-index.js';
import { NONE } from '../../engine/map/ids.js';
import { sharedArray, sharedInts } from '../../engine/memory.js';

/** Ids are kept in pages of 32, with a bit for each. Those near each other in a file, or along a way, share a page. */
const BIT_MASK = 31;

/** In shared memory, so that every thread can look nodes up. */
export interface NodePages {
  slots: Int32Array;
  firstId: Float64Array;
  bits: Int32Array;
  firstNode: Int32Array;
}

function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Numbers the nodes that roads use, without sorting their ids. */
export class NodeIndex {
  private readonly table: IdIndex;
  private lastFirstId = NaN;
  private lastPage = NONE;

  constructor(readonly pages: NodePages) {
    this.table = new IdIndex(pages.slots);
  }

  /** Also gives the number of each of `wayIds`, and the id of each number. */
  static of(wayIds: Float64Array): { index: NodeIndex; wayNodes: Int32Array; ids: Float64Array } {
    const mostPages = countPageChanges(wayIds);
    const index = new NodeIndex({
      slots: IdIndex.withRoomFor(mostPages, sharedInts).slots,
      firstId: sharedArray(Float64Array, mostPages),
      bits: sharedInts(mostPages),
      firstNode: sharedInts(mostPages + 1),
    });
    const wayNodes = new Int32Array(wayIds.length);
    const ids = new Float64Array(index.countNodes(index.addPages(wayIds, wayNodes)));
    index.numberNodes(wayIds, wayNodes, ids);
    return { index, wayNodes, ids };
  }

  /** NONE for a node that no road uses. */
  indexOf(id: number): number {
    const bit = id & BIT_MASK;
    const page = this.pageAt(id - bit);
    return page !== NONE && (this.pages.bits[page] >>> bit) & 1 ? this.nodeAt(page, bit) : NONE;
  }

  private nodeAt(page: number, bit: number): number {
    return this.pages.firstNode[page] + countBits(this.pages.bits[page] & ~(-1 << bit));
  }

  private pageAt(firstId: number): number {
    if (firstId === this.lastFirstId) return this.lastPage;
    const { table, pages } = this;
    let slot = table.firstSlot(firstId, 0);
    while (table.itemAt(slot) !== NONE && pages.firstId[table.itemAt(slot)] !== firstId) slot = table.nextSlot(slot);
    this.lastFirstId = firstId;
    return (this.lastPage = table.itemAt(slot));
  }

  private addPages(wayIds: Float64Array, wayPages: Int32Array): number {
    const { firstId, bits } = this.pages;
    let count = 0;
    for (let at = 0; at < wayIds.length; at++) {
      const bit = wayIds[at] & BIT_MASK;
      let page = this.pageAt(wayIds[at] - bit);
      if (page === NONE) {
        page = this.lastPage = count++;
        this.table.add((firstId[page] = wayIds[at] - bit), 0, page);
      }
      bits[page] |= 1 << bit;
      wayPages[at] = page;
    }
    return count;
  }

  private countNodes(pageCount: number): number {
    const { firstNode, bits } = this.pages;
    for (let page = 0; page < pageCount; page++) firstNode[page + 1] = firstNode[page] + countBits(bits[page]);
    return firstNode[pageCount];
  }

  /** `wayNodes` comes with pages in it. */
  private numberNodes(wayIds: Float64Array, wayNodes: Int32Array, ids: Float64Array): void {
    for (let at = 0; at < wayIds.length; at++) {
      wayNodes[at] = this.nodeAt(wayNodes[at], wayIds[at] & BIT_MASK);
      ids[wayNodes[at]] = wayIds[at];
    }
  }
}

function countPageChanges(ids: Float64Array): number {
  let count = 0;
  for (let at = 0, last = NaN; at < ids.length; at++) {
    const firstId = ids[at] - (ids[at] & BIT_MASK);
    if (firstId !== last) count++;
    last = firstId;
  }
  return count;
}
