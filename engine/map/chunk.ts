// How a column's values are stored. Neighbouring ids, offsets and positions differ little, so integers are stored as
// differences in protobuf's signed varints. That halves the size of a map, for a few nanoseconds a value.
import { PbfReader, PbfWriter } from 'pbf';
import type { ColumnArray, Columns } from './format.js';

/** With 64 KiB pages, chunks of about a megabyte read several times faster than one blob. */
export const VALUES_PER_CHUNK = 1 << 19;

/** How far back the value lies that each is a difference from; 0 stores the bytes as they are. */
export function strideOf(name: keyof Columns, values: ColumnArray): number {
  if (values instanceof Float32Array || values.BYTES_PER_ELEMENT === 1) return 0;
  return name === 'pointPosition' ? 2 : 1;
}

export function encodeChunk(values: ColumnArray, stride: number): Uint8Array {
  if (stride === 0) return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  const writer = new PbfWriter(new Uint8Array(4 * values.length));
  for (let index = 0; index < values.length; index++) {
    writer.writeSVarint(index < stride ? values[index] : values[index] - values[index - stride]);
  }
  return writer.finish();
}

/** Returns how many bytes the values took. */
export function decodeChunk(bytes: Uint8Array, stride: number, values: ColumnArray): number {
  if (stride === 0) {
    new Uint8Array(values.buffer, values.byteOffset, values.byteLength).set(bytes);
    return values.byteLength;
  }
  const reader = new PbfReader(bytes);
  for (let index = 0, count = values.length; index < count; index++) {
    values[index] = index < stride ? reader.readSVarint() : reader.readSVarint() + values[index - stride];
  }
  return reader.pos;
}
