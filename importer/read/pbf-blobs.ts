// The PBF container: a run of [length][BlobHeader][Blob], each Blob a compressed block.
import type { FileHandle } from 'node:fs/promises';
import { promisify } from 'node:util';
import { constants, inflate } from 'node:zlib';
import { PbfReader } from 'pbf';

// The format's own limits.
const MAX_HEADER_BYTES = 64 * 1024;
const MAX_BLOB_BYTES = 32 * 1024 * 1024;
const LENGTH_BYTES = 4;
/** Blocks that zlib's threads inflate while this one decodes. */
const READ_AHEAD = 4;

const HEADER = { type: 1, dataSize: 3 };
const BLOB = { raw: 1, rawSize: 2, zlib: 3 };
const OTHER_COMPRESSION: Record<number, string | undefined> = { 4: 'LZMA', 5: 'bzip2', 6: 'LZ4', 7: 'Zstandard' };

const inflateAsync = promisify(inflate);

/** Its message completes the sentence "The extract ...". */
export class PbfError extends Error {}

const NOT_PBF = 'is not an OpenStreetMap PBF file. Give an .osm.pbf extract, such as one from download.geofabrik.de';
const CUT_OFF = 'is truncated: it ends in the middle of a block. Download it again';

export function damage(cause: string): PbfError {
  return new PbfError(`is damaged (${cause}). Download it again`);
}

export interface BlobRange {
  type: string;
  start: number;
  length: number;
}

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  if (bytesRead < length) throw new PbfError(CUT_OFF);
  return buffer;
}

async function readRange(file: FileHandle, position: number): Promise<BlobRange | undefined> {
  const headerLength = (await readAt(file, position, LENGTH_BYTES)).readUInt32BE();
  if (headerLength > MAX_HEADER_BYTES) return undefined;
  const header = new PbfReader(await readAt(file, position + LENGTH_BYTES, headerLength));
  const range = { type: '', start: position + LENGTH_BYTES + headerLength, length: 0 };
  try {
    for (let field = header.nextField(); field; field = header.nextField()) {
      if (field === HEADER.type) range.type = header.readString();
      else if (field === HEADER.dataSize) range.length = header.readVarint();
    }
  } catch {
    return undefined;
  }
  return range.type && range.length > 0 && range.length <= MAX_BLOB_BYTES ? range : undefined;
}

/** Walks the whole container before any block is decoded, so a cut-off download is refused at once. */
export async function listBlobs(file: FileHandle): Promise<BlobRange[]> {
  const stats = await file.stat();
  const { size } = stats;
  if (stats.isFIFO()) throw new PbfError('is a pipe, and an extract is read twice. Save it to a file');
  if (size === 0) throw new PbfError('is empty. Download it again');
  if (size < LENGTH_BYTES) throw new PbfError(NOT_PBF);
  const ranges: BlobRange[] = [];
  for (let position = 0; position < size;) {
    const range = await readRange(file, position);
    if (position === 0 && range?.type !== 'OSMHeader') throw new PbfError(NOT_PBF);
    if (!range) throw damage(`no block starts at byte ${position}`);
    position = range.start + range.length;
    if (position > size) throw new PbfError(CUT_OFF);
    ranges.push(range);
  }
  return ranges;
}

async function readBlock(file: FileHandle, { start, length }: BlobRange): Promise<Uint8Array> {
  const blob = new PbfReader(await readAt(file, start, length));
  let rawSize = 0;
  let compressed: Uint8Array | undefined;
  for (let field = blob.nextField(); field; field = blob.nextField()) {
    if (field === BLOB.raw) return blob.readBytes();
    if (field === BLOB.rawSize) rawSize = blob.readVarint();
    else if (field === BLOB.zlib) compressed = blob.readBytes();
    else if (OTHER_COMPRESSION[field]) {
      throw new PbfError(
        `is compressed with ${OTHER_COMPRESSION[field]}. Save it with zlib, the usual PBF compression`,
      );
    }
  }
  if (!compressed) throw damage('a block holds no data');
  // With room for the whole block, zlib's thread never has to wait for this one.
  const chunkSize = Math.min(Math.max(rawSize + 1, constants.Z_DEFAULT_CHUNK), MAX_BLOB_BYTES);
  return inflateAsync(compressed, { chunkSize, maxOutputLength: MAX_BLOB_BYTES });
}

export async function* readBlocks(
  file: FileHandle,
  ranges: readonly BlobRange[],
): AsyncGenerator<[BlobRange, Uint8Array]> {
  const pending: Promise<Uint8Array>[] = [];
  let next = 0;
  for (const range of ranges) {
    while (next < ranges.length && pending.length < READ_AHEAD) {
      const block = readBlock(file, ranges[next++]);
      // A failure is thrown when its block's turn comes, and must not count as unhandled before then.
      block.catch(() => undefined);
      pending.push(block);
    }
    yield [range, await (pending.shift() as Promise<Uint8Array>)];
  }
}
