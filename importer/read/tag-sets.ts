import { List } from '../list.js';
import type { TagFilter, Tags } from './osm.js';
import type { PbfBlock } from './pbf-block.js';

const JUDGED = 1;
const SELECTS = 2;
const KEEPS = 4;
/** Keeps a hash a small integer, which a `Map` finds fastest. */
const HASH_MASK = 2 ** 30 - 1;
const SEPARATOR = '\0';

/** Numbers the distinct sets of tags that a filter keeps in one block. Most objects share theirs with many others. */
export class TagSets {
  /** By set: a text that crosses between threads cheaply, and that `tagsOf` reads. */
  readonly texts: string[] = [];
  private readonly verdicts: Uint8Array;
  /** The sets' keys and values, end to end. */
  private readonly members = new List(Int32Array);
  private readonly firstMember = [0];
  private readonly setByHash = new Map<number, number>();

  constructor(
    private readonly block: PbfBlock,
    private readonly filter: TagFilter,
  ) {
    this.verdicts = new Uint8Array(block.stringCount);
  }

  /** Whether the filter selects any of the keys, which lie `step` apart. */
  selects(keys: Int32Array, start: number, end: number, step: number): boolean {
    for (let at = start; at < end; at += step) if (this.verdictOn(keys[at]) & SELECTS) return true;
    return false;
  }

  /** Takes alternating keys and values. */
  add(tags: Int32Array, start: number, end: number): number {
    const members = this.members.reserve(end - start);
    const first = this.members.length;
    let last = first;
    let hash = 0;
    for (let at = start; at < end; at += 2) {
      if ((this.verdictOn(tags[at]) & KEEPS) === 0) continue;
      hash = Math.imul(Math.imul(hash ^ tags[at], 0x9e3779b1) ^ tags[at + 1], 0x85ebca6b);
      members[last++] = tags[at];
      members[last++] = tags[at + 1];
    }
    hash = (hash >>> 2) & HASH_MASK;
    const known = this.setByHash.get(hash);
    // Two sets with one hash are rare, and it does no harm to number the second more than once.
    if (known !== undefined && this.equals(known, first, last)) return known;

    const strings: string[] = [];
    for (let at = first; at < last; at++) strings.push(this.block.string(members[at]));
    this.firstMember.push((this.members.length = last));
    this.setByHash.set(hash, this.texts.length);
    return this.texts.push(strings.join(SEPARATOR)) - 1;
  }

  private equals(set: number, first: number, last: number): boolean {
    const { items } = this.members;
    const shift = this.firstMember[set] - first;
    if (this.firstMember[set + 1] !== last + shift) return false;
    for (let at = first; at < last; at++) if (items[at] !== items[at + shift]) return false;
    return true;
  }

  private verdictOn(key: number): number {
    if (this.verdicts[key]) return this.verdicts[key];
    const text = this.block.string(key);
    return (this.verdicts[key] =
      JUDGED | (this.filter.selects(text) ? SELECTS : 0) | (this.filter.keeps(text) ? KEEPS : 0));
  }
}

export function tagsOf(text: string): Tags {
  const strings = text.split(SEPARATOR);
  const tags = new Map<string, string>();
  for (let at = 1; at < strings.length; at += 2) tags.set(strings[at - 1], strings[at]);
  return tags;
}
