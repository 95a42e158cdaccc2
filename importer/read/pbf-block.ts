// Decodes a PrimitiveBlock.
import { PbfReader } from 'pbf';
import { HALF_TURN_E7 } from '../../engine/geo.js';
import { List } from '../list.js';
import { damaged } from './faults.js';
import { type Member, NOWHERE, OBJECT_TYPES, UNVERSIONED } from './osm.js';
import { BLOCK, DENSE, GROUP, NODE, OBJECT, RELATION, WAY } from './pbf-fields.js';
import { appendNumbers, fieldEnd, PbfMessage } from './pbf-message.js';

const NANODEGREES_PER_E7 = 100;

/** Positions are in the block's own steps: see `latE7`. */
export class NodeColumns {
  readonly ids = new List(Float64Array);
  readonly lats = new List(Float64Array);
  readonly lons = new List(Float64Array);
  /** Empty if they were not asked for, or not given. */
  readonly versions = new List(Int32Array);
  /** Each node's keys and values alternate, and end with a 0. Empty if no node has any. */
  readonly tags = new List(Int32Array);

  clear(): void {
    for (const list of [this.ids, this.lats, this.lons, this.versions, this.tags]) list.length = 0;
  }
}

/** `forEach` moves the block from object to object, and the other methods read the one that it is at. */
export class PbfBlock {
  /** Keys and values, alternating, after `readTags`. */
  readonly tags = new List(Int32Array);
  private readonly reader: PbfReader;
  private readonly message: PbfMessage;
  private readonly groupStarts: number[] = [];
  private readonly parts = new List(Int32Array);
  private granularity = NANODEGREES_PER_E7;
  private latOffset = 0;
  private lonOffset = 0;
  // Most strings belong to buildings and shops, so each is decoded only when it is asked for.
  private readonly stringStarts = new List(Int32Array);
  private readonly stringReader: PbfReader;
  private readonly strings: (string | undefined)[];

  constructor(block: Uint8Array) {
    // One kind of array keeps the reader's code monomorphic.
    const bytes = new Uint8Array(block.buffer, block.byteOffset, block.length);
    const reader = (this.reader = new PbfReader(bytes));
    this.message = new PbfMessage(bytes);
    this.stringReader = new PbfReader(bytes);
    for (let field = reader.nextField(); field; field = reader.nextField()) {
      if (field === BLOCK.strings)
        for (const end = fieldEnd(reader); reader.nextField(end);) this.stringStarts.push(reader.pos);
      else if (field === BLOCK.group) this.groupStarts.push(reader.pos);
      else if (field === BLOCK.granularity) this.granularity = reader.readVarint();
      else if (field === BLOCK.latOffset) this.latOffset = reader.readVarint(true);
      else if (field === BLOCK.lonOffset) this.lonOffset = reader.readVarint(true);
    }
    this.strings = new Array<string | undefined>(this.stringCount);
  }

  get stringCount(): number {
    return this.stringStarts.length;
  }

  string(index: number): string {
    const known = this.strings[index];
    if (known !== undefined) return known;
    if (!(index >= 0 && index < this.stringCount)) throw damaged('a tag refers to a string that is not there');
    const reader = this.stringReader;
    reader.pos = this.stringStarts.items[index];
    fieldEnd(reader);
    reader.pos = this.stringStarts.items[index];
    return (this.strings[index] = reader.readString());
  }

  /** `kind` is a field of GROUP. */
  forEach(visit: (kind: number) => void): void {
    const { reader } = this;
    for (const start of this.groupStarts) {
      reader.pos = start;
      for (const end = fieldEnd(reader); reader.pos < end;) {
        const kind = reader.readVarint() >>> 3;
        this.message.moveTo(reader.pos);
        reader.pos = fieldEnd(reader);
        visit(kind);
      }
    }
  }

  /** Of a way or a relation. */
  get id(): number {
    return this.message.integer(OBJECT.id);
  }

  get version(): number {
    return Math.max(this.message.versionIn(OBJECT.info)?.readVarint(true) ?? UNVERSIONED, UNVERSIONED);
  }

  readKeys(): List<Int32Array> {
    this.parts.length = 0;
    this.message.numbers(OBJECT.keys, this.parts);
    return this.parts;
  }

  readTags(): void {
    const { parts, tags } = this;
    const count = this.readKeys().length;
    this.message.numbers(OBJECT.values, parts);
    if (parts.length !== 2 * count) throw damaged('some keys have no value');
    tags.length = 0;
    const items = tags.reserve(parts.length);
    for (let tag = 0; tag < count; tag++) {
      items[2 * tag] = parts.items[tag];
      items[2 * tag + 1] = parts.items[count + tag];
    }
    tags.length = parts.length;
  }

  appendWayNodes(ids: List<Float64Array>): void {
    this.message.sums(WAY.nodes, ids);
  }

  readMembers(): Member[] {
    const [roles, types, ids] = [new List(Int32Array, 4), new List(Int32Array, 4), new List(Float64Array, 4)];
    this.message.numbers(RELATION.roles, roles);
    this.message.numbers(RELATION.types, types);
    this.message.sums(RELATION.ids, ids);
    return Array.from(ids.view(), (id, index) => ({
      type: OBJECT_TYPES[types.items[index]],
      id,
      role: this.string(roles.items[index]),
    }));
  }

  /** Whether the object is one or many nodes, or a way that carries its nodes' positions. */
  hasPositions(kind: number): boolean {
    return kind === GROUP.way ? this.message.has(WAY.lats) : kind === GROUP.node || kind === GROUP.denseNodes;
  }

  /** Call if the object `hasPositions`. */
  readNodes(kind: number, nodes: NodeColumns, withVersions: boolean): void {
    const { message } = this;
    nodes.clear();
    if (kind === GROUP.node) {
      nodes.ids.push(message.zigzag(OBJECT.id));
      nodes.lats.push(message.zigzag(NODE.lat));
      nodes.lons.push(message.zigzag(NODE.lon));
      nodes.versions.push(this.version);
      this.readTags();
      nodes.tags.append(this.tags.view());
      return;
    }
    const isWay = kind === GROUP.way;
    message.sums(isWay ? WAY.nodes : DENSE.ids, nodes.ids);
    message.sums(isWay ? WAY.lats : DENSE.lats, nodes.lats);
    message.sums(isWay ? WAY.lons : DENSE.lons, nodes.lons);
    if (nodes.lats.length !== nodes.ids.length || nodes.lons.length !== nodes.ids.length)
      throw damaged('some nodes have no position');
    if (isWay) return;
    message.numbers(DENSE.tags, nodes.tags);
    const versions = withVersions && message.versionIn(DENSE.info);
    if (versions) appendNumbers(versions, nodes.versions);
  }

  /** NOWHERE for a position that is not on earth, which is how writers mark a missing one. */
  latE7({ lats, lons }: NodeColumns, index: number): number {
    const latE7 = this.toE7(lats.items[index], this.latOffset);
    const lonE7 = this.toE7(lons.items[index], this.lonOffset);
    return Math.abs(latE7) <= HALF_TURN_E7 / 2 && Math.abs(lonE7) <= HALF_TURN_E7 ? latE7 : NOWHERE;
  }

  lonE7({ lons }: NodeColumns, index: number): number {
    return this.toE7(lons.items[index], this.lonOffset);
  }

  private toE7(steps: number, offset: number): number {
    return Math.round((offset + steps * this.granularity) / NANODEGREES_PER_E7);
  }
}
