import { mapSized } from '../memory.js';
import { NONE } from './ids.js';

/** Finds items by a pair of numbers, such as OSM ids, in a hash table that holds only the items' indexes. A `Map` could not hold a country. */
export class IdIndex {
  private readonly shift: number;

  /** `slots` may be those of another thread's index. */
  constructor(readonly slots: Int32Array) {
    this.shift = 32 - Math.log2(slots.length);
  }

  static withRoomFor(count: number, allocate = (length: number): Int32Array => mapSized(Int32Array, length)): IdIndex {
    // Entries are stored plus one, so that the table needs no filling.
    return new IdIndex(allocate(2 ** Math.max(4, Math.ceil(Math.log2(1.4 * count)))));
  }

  add(id: number, otherId: number, item: number): void {
    let slot = this.firstSlot(id, otherId);
    while (this.itemAt(slot) !== NONE) slot = this.nextSlot(slot);
    this.slots[slot] = item + 1;
  }

  /** The first item added with these ids, or NONE. The table holds no ids, so `matches` must check them. */
  find(id: number, otherId: number, matches: (item: number) => boolean): number {
    let slot = this.firstSlot(id, otherId);
    while (this.itemAt(slot) !== NONE && !matches(this.itemAt(slot))) slot = this.nextSlot(slot);
    return this.itemAt(slot);
  }

  /** The items with these ids lie between this slot and the next empty one, among others. */
  firstSlot(id: number, otherId: number): number {
    const mixed = Math.imul((id | 0) ^ (id / 2 ** 32), 0x9e3779b1) ^ Math.imul(otherId | 0, 0x85ebca6b);
    return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> this.shift;
  }

  nextSlot(slot: number): number {
    return (slot + 1) & (this.slots.length - 1);
  }

  itemAt(slot: number): number {
    return this.slots[slot] - 1;
  }
}
