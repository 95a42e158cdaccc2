// Picks one copy of each way or restriction, where extracts overlap or a file repeats itself.
import { IdIndex } from '../../engine/map/id-index.js';
import { NONE } from '../../engine/map/ids.js';
import { List } from '../list.js';
import { UNVERSIONED } from '../read/osm.js';

/** Far beyond the negative ids that editors give. */
const NEGATIVE_IDS_PER_EXTRACT = 2 ** 43;

/** Every editor numbers its new objects from -1 down, so a negative id means something only in its own file. */
export function distinctId(id: number, extract: number): number {
  return id < 0 ? id - extract * NEGATIVE_IDS_PER_EXTRACT : id;
}

export function restoreIds(ids: Float64Array): void {
  for (let at = 0; at < ids.length; at++) if (ids[at] < 0) ids[at] %= NEGATIVE_IDS_PER_EXTRACT;
}

/** Positive if the first copy is the newer, 0 if there is no telling. Extracts are numbered from the oldest. */
export function compareAge(version: number, extract: number, otherVersion: number, otherExtract: number): number {
  const areVersioned = version !== UNVERSIONED && otherVersion !== UNVERSIONED;
  return (areVersioned && version - otherVersion) || extract - otherExtract;
}

/** Copies of one type of object, in the order that they were read. */
export class Editions {
  readonly ids = new List(Float64Array);
  hasRepeats = false;
  private readonly versions = new List(Int32Array);
  private readonly extracts = new List(Uint16Array);
  private isAscending = true;
  private superseded?: Uint8Array;
  private firstCopies?: IdIndex;
  /** By an object's first copy. */
  private newest = new Int32Array();

  add(id: number, version: number, extract: number): void {
    if (this.ids.length > 0 && id <= this.ids.items[this.ids.length - 1]) this.isAscending = false;
    this.ids.push(id);
    this.versions.push(version);
    this.extracts.push(extract);
  }

  isSuperseded(copy: number): boolean {
    return this.superseded?.[copy] === 1;
  }

  /** Call after the last `add`. Of two copies that are as new, the later stands. */
  dropRepeats(): void {
    if (!this.isAscending) this.index();
  }

  /** Drops the copy in hand if this one is newer, though it is no road, or has been deleted. */
  meet(id: number, version: number, extract: number): void {
    const first = this.firstCopy(this.firstCopies ?? this.index(), id);
    if (first !== NONE && this.compareTo(this.newest[first], version, extract) > 0) this.drop(this.newest[first]);
  }

  private index(): IdIndex {
    const { ids, versions, extracts } = this;
    const firstCopies = (this.firstCopies = IdIndex.withRoomFor(ids.length));
    const newest = (this.newest = new Int32Array(ids.length));
    for (let copy = 0; copy < ids.length; copy++) {
      const first = this.firstCopy(firstCopies, ids.items[copy]);
      if (first === NONE) {
        firstCopies.add(ids.items[copy], 0, (newest[copy] = copy));
        continue;
      }
      this.hasRepeats = true;
      const isOlder = this.compareTo(newest[first], versions.items[copy], extracts.items[copy]) < 0;
      this.drop(isOlder ? copy : newest[first]);
      if (!isOlder) newest[first] = copy;
    }
    return firstCopies;
  }

  private firstCopy(firstCopies: IdIndex, id: number): number {
    return firstCopies.find(id, 0, (copy) => this.ids.items[copy] === id);
  }

  private compareTo(copy: number, version: number, extract: number): number {
    return compareAge(version, extract, this.versions.items[copy], this.extracts.items[copy]);
  }

  private drop(copy: number): void {
    (this.superseded ??= new Uint8Array(this.ids.length))[copy] = 1;
  }
}
