// How a column's values are stored. Neighbouring ids, offsets and positions differ little, so integers are stored as
// differences in protobuf's signed varints, which halves the size of a map. A whole array in one loop is several times
// faster than a protobuf library's call for each value, and a server cannot start until this is done.
import type { ColumnArray, Columns } from './format.js';

/** With 64 KiB pages, chunks of about a megabyte read several times faster than one blob. */
export const VALUES_PER_CHUNK = 1 << 19;

/** How far back the value lies that each is a difference from; 0 stores the bytes as they are. */
export function strideOf(name: keyof Columns, values: ColumnArray): number {
  if (values instanceof Float32Array || values.BYTES_PER_ELEMENT === 1) return 0;
  return name === 'pointPosition' ? 2 : 1;
}

const MORE = 0x80;
const MOST_VARINT_BYTES = 8;
/** Up to here, 32-bit arithmetic will do. */
const SMALL = 2 ** 30;

const bytesOf = (values: ColumnArray): Uint8Array =>
  new Uint8Array(values.buffer, values.byteOffset, values.byteLength);

export const encodingRoom = (): Uint8Array => new Uint8Array(MOST_VARINT_BYTES * VALUES_PER_CHUNK);

/** The result lies in `room`, or in the values themselves. */
export function encodeChunk(values: ColumnArray, stride: number, room: Uint8Array): Uint8Array {
  return stride === 0 ? bytesOf(values) : room.subarray(0, writeDifferences(values, stride, room));
}

function writeDifferences(values: ColumnArray, stride: number, bytes: Uint8Array): number {
  let at = 0;
  for (let index = 0; index < values.length; index++) {
    const difference = values[index] - (index < stride ? 0 : values[index - stride]);
    let zigzag = difference < 0 ? -2 * difference - 1 : 2 * difference;
    for (; zigzag >= SMALL; zigzag = Math.floor(zigzag / MORE)) bytes[at++] = zigzag | MORE;
    let rest = zigzag | 0;
    for (; rest >= MORE; rest >>= 7) bytes[at++] = rest | MORE;
    bytes[at++] = rest;
  }
  return at;
}

/** Returns how many bytes the values took. */
export function decodeChunk(bytes: Uint8Array, stride: number, values: ColumnArray): number {
  if (stride === 0) {
    bytesOf(values).set(bytes);
    return values.byteLength;
  }
  let at = 0;
  for (let index = 0; index < values.length; index++) {
    let byte = bytes[at++];
    const isNegative = byte & 1;
    let half = (byte & ~MORE) >> 1;
    for (let scale = MORE / 2; byte >= MORE; scale *= MORE) half += ((byte = bytes[at++]) & ~MORE) * scale;
    values[index] = (index < stride ? 0 : values[index - stride]) + half * (1 - 2 * isNegative) - isNegative;
  }
  return at;
}
