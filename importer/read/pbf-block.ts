// Decodes a PrimitiveBlock. Field numbers are those of osmformat.proto.
import { PbfReader } from 'pbf';
import type { Member, NodeVisitor, TagFilter, Tags, WayVisitor } from './osm.js';
import { damage } from './pbf-blobs.js';

const BLOCK = { strings: 1, group: 2, granularity: 17, latOffset: 19, lonOffset: 20 };
const GROUP = { node: 1, denseNodes: 2, way: 3, relation: 4 };
const OBJECT = { id: 1, keys: 2, values: 3 };
const NODE = { lat: 8, lon: 9, denseTags: 10 };
const WAY = { nodes: 8 };
const RELATION = { roles: 8, ids: 9, types: 10 };
const MEMBER_TYPES = ['node', 'way', 'relation'] as const;
const NANODEGREES_PER_E7 = 100;

const JUDGED = 1;
const SELECTS = 2;
const KEEPS = 4;

/** Reads a length prefix, and returns where the field ends. */
function fieldEnd(reader: PbfReader): number {
  const end = reader.readVarint() + reader.pos;
  if (!(end <= reader.length)) throw damage('a field runs past the end of its block');
  return end;
}

function readNumbers(reader: PbfReader, into: number[]): void {
  for (const end = fieldEnd(reader); reader.pos < end;) into.push(reader.readVarint());
}

function readDeltas(reader: PbfReader, into: number[]): void {
  let value = into.at(-1) ?? 0;
  for (const end = fieldEnd(reader); reader.pos < end;) into.push((value += reader.readSVarint()));
}

export class PbfBlock {
  /** Known once the block has been visited. */
  hasNodes = false;
  private readonly reader: PbfReader;
  private readonly groupStarts: number[] = [];
  private granularity = NANODEGREES_PER_E7;
  private latOffset = 0;
  private lonOffset = 0;
  // Most strings belong to buildings and shops, so each is decoded only when it is asked for.
  private readonly stringStarts: number[] = [];
  private readonly stringReader: PbfReader;
  private readonly strings: (string | undefined)[];
  private readonly verdictsByFilter = new Map<TagFilter, Uint8Array>();

  constructor(bytes: Uint8Array) {
    const reader = (this.reader = new PbfReader(bytes));
    this.stringReader = new PbfReader(bytes);
    for (let field = reader.nextField(); field; field = reader.nextField()) {
      if (field === BLOCK.strings)
        for (const end = fieldEnd(reader); reader.nextField(end);) this.stringStarts.push(reader.pos);
      else if (field === BLOCK.group) this.groupStarts.push(reader.pos);
      else if (field === BLOCK.granularity) this.granularity = reader.readVarint();
      else if (field === BLOCK.latOffset) this.latOffset = reader.readVarint(true);
      else if (field === BLOCK.lonOffset) this.lonOffset = reader.readVarint(true);
    }
    this.strings = new Array<string | undefined>(this.stringStarts.length);
  }

  visitWays(visitor: WayVisitor): void {
    this.forEachObject((kind) => {
      if (kind === GROUP.way) this.readWay(visitor);
      else if (kind === GROUP.relation) this.readRelation(visitor);
      else this.hasNodes = true;
    });
  }

  visitNodes(visitor: NodeVisitor): void {
    this.forEachObject((kind) => {
      if (kind === GROUP.denseNodes) this.readDenseNodes(visitor);
      else if (kind === GROUP.node) this.readNode(visitor);
    });
  }

  private forEachObject(read: (kind: number) => void): void {
    const { reader } = this;
    for (const start of this.groupStarts) {
      reader.pos = start;
      const end = fieldEnd(reader);
      for (let kind = reader.nextField(end); kind; kind = reader.nextField(end)) read(kind);
    }
  }

  private readWay(visitor: WayVisitor): void {
    const { reader } = this;
    const keys: number[] = [];
    const values: number[] = [];
    let id = 0;
    let nodesStart = 0;
    const end = fieldEnd(reader);
    for (let field = reader.nextField(end); field; field = reader.nextField(end)) {
      if (field === OBJECT.id) id = reader.readVarint(true);
      else if (field === OBJECT.keys) readNumbers(reader, keys);
      else if (field === OBJECT.values) readNumbers(reader, values);
      else if (field === WAY.nodes) nodesStart = reader.pos;
    }
    const tags = this.tags(keys, values, visitor.ways);
    if (!tags) return;
    const nodes: number[] = [];
    if (nodesStart > 0) {
      reader.pos = nodesStart;
      readDeltas(reader, nodes);
      reader.pos = end;
    }
    visitor.way(id, tags, nodes);
  }

  private readRelation(visitor: WayVisitor): void {
    const { reader } = this;
    const [keys, values, roles, ids, types]: number[][] = [[], [], [], [], []];
    const end = fieldEnd(reader);
    for (let field = reader.nextField(end); field; field = reader.nextField(end)) {
      if (field === OBJECT.keys) readNumbers(reader, keys);
      else if (field === OBJECT.values) readNumbers(reader, values);
      else if (field === RELATION.roles) readNumbers(reader, roles);
      else if (field === RELATION.ids) readDeltas(reader, ids);
      else if (field === RELATION.types) readNumbers(reader, types);
    }
    const tags = this.tags(keys, values, visitor.relations);
    if (!tags) return;
    const members = ids.map((id, index): Member => ({
      type: MEMBER_TYPES[types[index]],
      id,
      role: this.string(roles[index]),
    }));
    visitor.relation(tags, members);
  }

  private readNode(visitor: NodeVisitor): void {
    const { reader } = this;
    const keys: number[] = [];
    const values: number[] = [];
    let [id, lat, lon] = [0, 0, 0];
    const end = fieldEnd(reader);
    for (let field = reader.nextField(end); field; field = reader.nextField(end)) {
      if (field === OBJECT.id) id = reader.readSVarint();
      else if (field === OBJECT.keys) readNumbers(reader, keys);
      else if (field === OBJECT.values) readNumbers(reader, values);
      else if (field === NODE.lat) lat = reader.readSVarint();
      else if (field === NODE.lon) lon = reader.readSVarint();
    }
    visitor.node(
      id,
      this.toE7(lat, this.latOffset),
      this.toE7(lon, this.lonOffset),
      this.tags(keys, values, visitor.nodes),
    );
  }

  private readDenseNodes(visitor: NodeVisitor): void {
    const { reader } = this;
    const [ids, lats, lons, pairs]: number[][] = [[], [], [], []];
    const end = fieldEnd(reader);
    for (let field = reader.nextField(end); field; field = reader.nextField(end)) {
      if (field === OBJECT.id) readDeltas(reader, ids);
      else if (field === NODE.lat) readDeltas(reader, lats);
      else if (field === NODE.lon) readDeltas(reader, lons);
      else if (field === NODE.denseTags) readNumbers(reader, pairs);
    }
    if (lats.length !== ids.length || lons.length !== ids.length) throw damage('some nodes have no position');
    // Each node's keys and values alternate, and end with a 0.
    for (let index = 0, at = 0; index < ids.length; index++, at++) {
      let tags: Tags | undefined;
      if (at < pairs.length && pairs[at] !== 0) {
        const keys: number[] = [];
        const values: number[] = [];
        for (; at < pairs.length && pairs[at] !== 0; at += 2) {
          keys.push(pairs[at]);
          values.push(pairs[at + 1]);
        }
        tags = this.tags(keys, values, visitor.nodes);
      }
      visitor.node(ids[index], this.toE7(lats[index], this.latOffset), this.toE7(lons[index], this.lonOffset), tags);
    }
  }

  private toE7(steps: number, offset: number): number {
    return Math.round((offset + steps * this.granularity) / NANODEGREES_PER_E7);
  }

  private tags(keys: number[], values: number[], filter: TagFilter): Tags | undefined {
    let verdicts = this.verdictsByFilter.get(filter);
    if (!verdicts) this.verdictsByFilter.set(filter, (verdicts = new Uint8Array(this.strings.length)));
    let combined = 0;
    for (const key of keys) {
      if (!verdicts[key]) {
        const text = this.string(key);
        verdicts[key] = JUDGED | (filter.selects(text) ? SELECTS : 0) | (filter.keeps(text) ? KEEPS : 0);
      }
      combined |= verdicts[key];
    }
    if ((combined & SELECTS) === 0) return undefined;
    const tags = new Map<string, string>();
    for (let index = 0; index < keys.length; index++) {
      if (verdicts[keys[index]] & KEEPS) tags.set(this.string(keys[index]), this.string(values[index]));
    }
    return tags;
  }

  private string(index: number): string {
    const known = this.strings[index];
    if (known !== undefined) return known;
    if (!(index < this.strings.length)) throw damage('a tag refers to a string that is not there');
    const reader = this.stringReader;
    reader.pos = this.stringStarts[index];
    fieldEnd(reader);
    reader.pos = this.stringStarts[index];
    return (this.strings[index] = reader.readString());
  }
}
