import { PbfReader } from 'pbf';
import type { List } from '../list.js';
import { damaged } from './faults.js';
import { INFO_VERSION, LAST_OBJECT_FIELD } from './pbf-fields.js';

/** Reads a length prefix, and returns where the field ends. */
export function fieldEnd(reader: PbfReader): number {
  const end = reader.readVarint() + reader.pos;
  if (!(end <= reader.length)) throw damaged('a field runs past the end of its block');
  return end;
}

/** One object of a block at a time. A field is decoded only when it is asked for, so a building costs little. */
export class PbfMessage {
  private readonly reader: PbfReader;
  /** By field: where its value starts, or 0. */
  private readonly starts = new Int32Array(LAST_OBJECT_FIELD + 1);

  constructor(bytes: Uint8Array) {
    this.reader = new PbfReader(bytes);
  }

  moveTo(position: number): void {
    const { reader, starts } = this;
    for (let field = 1; field <= LAST_OBJECT_FIELD; field++) starts[field] = 0;
    reader.pos = position;
    const end = fieldEnd(reader);
    while (reader.pos < end) {
      const key = reader.readVarint();
      if (key >>> 3 <= LAST_OBJECT_FIELD) starts[key >>> 3] = reader.pos;
      reader.skip(key);
    }
    if (reader.pos !== end) throw damaged('a field runs past the end of its object');
  }

  has(field: number): boolean {
    return this.starts[field] !== 0;
  }

  integer(field: number): number {
    return this.has(field) ? this.at(field).readVarint(true) : 0;
  }

  zigzag(field: number): number {
    return this.has(field) ? this.at(field).readSVarint() : 0;
  }

  /** Appends a packed field's numbers. */
  numbers(field: number, into: List<Int32Array>): void {
    if (this.has(field)) appendNumbers(this.at(field), into);
  }

  /** Appends the running sums of a packed field's differences. */
  sums(field: number, into: List<Float64Array>): void {
    if (!this.has(field)) return;
    const reader = this.at(field);
    const end = fieldEnd(reader);
    const items = into.reserve(end - reader.pos);
    let count = into.length;
    for (let sum = 0; reader.pos < end;) items[count++] = sum += reader.readSVarint();
    into.length = count;
  }

  /** The reader at the version, or the packed versions, in an info field. */
  versionIn(field: number): PbfReader | undefined {
    if (!this.has(field)) return undefined;
    const reader = this.at(field);
    for (const end = fieldEnd(reader); reader.pos < end;) {
      const key = reader.readVarint();
      if (key >>> 3 === INFO_VERSION) return reader;
      reader.skip(key);
    }
    return undefined;
  }

  private at(field: number): PbfReader {
    this.reader.pos = this.starts[field];
    return this.reader;
  }
}

export function appendNumbers(reader: PbfReader, into: List<Int32Array>): void {
  const end = fieldEnd(reader);
  const items = into.reserve(end - reader.pos);
  let count = into.length;
  while (reader.pos < end) items[count++] = reader.readVarint(true);
  into.length = count;
}
