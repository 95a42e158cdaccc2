// The PBF container: a run of [length][BlobHeader][Blob], each Blob a compressed block.
import { fstatSync, readSync } from 'node:fs';
import { promisify } from 'node:util';
import { constants, inflate } from 'node:zlib';
import { PbfReader } from 'pbf';
import { damaged, ExtractFault, truncated } from './faults.js';
import { BLOB, BLOB_HEADER } from './pbf-fields.js';

// The format's own limits.
const MAX_HEADER_BYTES = 64 * 1024;
const MAX_BLOB_BYTES = 32 * 1024 * 1024;
const LENGTH_BYTES = 4;

const OTHER_COMPRESSION: Partial<Record<number, string>> = { 4: 'LZMA', 5: 'bzip2', 7: 'Zstandard' };

const inflateAsync = promisify(inflate);

export interface BlobRange {
  type: string;
  start: number;
  length: number;
}

function readAt(file: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  if (readSync(file, bytes, 0, length, position) < length) throw truncated('a block');
  return bytes;
}

function readRange(file: number, position: number): BlobRange | undefined {
  const headerLength = readAt(file, position, LENGTH_BYTES).readUInt32BE();
  if (headerLength > MAX_HEADER_BYTES) return undefined;
  const header = new PbfReader(readAt(file, position + LENGTH_BYTES, headerLength));
  const range = { type: '', start: position + LENGTH_BYTES + headerLength, length: 0 };
  for (let field = header.nextField(); field; field = header.nextField()) {
    if (field === BLOB_HEADER.type) range.type = header.readString();
    else if (field === BLOB_HEADER.dataSize) range.length = header.readVarint();
  }
  return range.type && range.length > 0 && range.length <= MAX_BLOB_BYTES ? range : undefined;
}

/** Walks the whole container before any block is decoded, so a cut-off download is refused at once. */
export function listBlobs(file: number): BlobRange[] {
  const { size } = fstatSync(file);
  const ranges: BlobRange[] = [];
  for (let position = 0; position < size;) {
    const range = readRange(file, position);
    if (!range) throw damaged(`no block starts at byte ${position}`);
    position = range.start + range.length;
    if (position > size) throw truncated('a block');
    ranges.push(range);
  }
  return ranges;
}

async function expandLz4(compressed: Uint8Array, rawSize: number): Promise<Uint8Array> {
  const { uncompress } = await import('lz4-napi');
  // The library takes the size from in front of the data.
  const sized = Buffer.concat([Buffer.alloc(LENGTH_BYTES), compressed]);
  sized.writeUInt32LE(rawSize);
  return uncompress(sized);
}

export async function readBlob(file: number, { start, length }: BlobRange): Promise<Uint8Array> {
  const blob = new PbfReader(readAt(file, start, length));
  let rawSize = 0;
  let zlib: Uint8Array | undefined;
  let lz4: Uint8Array | undefined;
  for (let field = blob.nextField(); field; field = blob.nextField()) {
    if (field === BLOB.raw) return blob.readBytes();
    if (field === BLOB.rawSize) rawSize = Math.min(blob.readVarint(), MAX_BLOB_BYTES);
    else if (field === BLOB.zlib) zlib = blob.readBytes();
    else if (field === BLOB.lz4) lz4 = blob.readBytes();
    else if (OTHER_COMPRESSION[field])
      throw new ExtractFault(`has blocks compressed with ${OTHER_COMPRESSION[field]}. Save it with zlib or LZ4`);
  }
  if (lz4) return expandLz4(lz4, rawSize);
  if (!zlib) throw damaged('a block holds no data');
  // With room for the whole block, zlib's thread never has to wait for this one.
  const chunkSize = Math.max(rawSize + 1, constants.Z_DEFAULT_CHUNK);
  return inflateAsync(zlib, { chunkSize, maxOutputLength: MAX_BLOB_BYTES });
}
