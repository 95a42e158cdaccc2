import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import createBunzip from 'unbzip2-stream';
import { messageOf } from '../../engine/errors.js';
import { damaged, ExtractFault, truncated } from './faults.js';
import { type Format, HEAD_BYTES, recognize } from './recognize.js';

export type Chunks = AsyncIterable<Buffer>;

/** Twice is a compressed file that a server has compressed again. */
const MOST_LAYERS = 2;
/** What one chunk of bzip2 may unpack to. Map data comes to about a tenth of this. */
const MOST_BUNZIPPED_BYTES = 128e6;

async function* gunzip(chunks: Chunks): Chunks {
  try {
    yield* pipeline(Readable.from(chunks), createGunzip({ chunkSize: 1 << 18 }), () => undefined) as Chunks;
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'Z_BUF_ERROR' ? truncated('its gzip data') : error;
  }
}

/** The library has no back pressure, so it is fed by hand. */
async function* bunzip(chunks: Chunks): Chunks {
  const decoder = createBunzip();
  const unpacked: Buffer[] = [];
  const failures: unknown[] = [];
  decoder.on('error', (error: unknown) => failures.push(error));
  decoder.on('data', (bytes: Buffer) => {
    unpacked.push(bytes);
    if (unpacked.reduce((sum, { length }) => sum + length, 0) > MOST_BUNZIPPED_BYTES)
      throw new Error('it unpacks to far more than map data would');
  });
  for await (const chunk of chunks) {
    decoder.write(chunk);
    if (failures.length > 0) throw damaged(`bzip2: ${messageOf(failures[0])}`);
    yield* unpacked.splice(0);
  }
  decoder.end();
  if (failures.length > 0)
    throw new ExtractFault('is truncated or damaged: its bzip2 data breaks off. Download it again');
  yield* unpacked;
}

async function peek(chunks: Chunks): Promise<[Buffer, Chunks]> {
  const iterator = chunks[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < HEAD_BYTES) {
    const next = await iterator.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* all(): Chunks {
    yield head;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [head, all()];
}

/** The content inside any compression, and its format. */
export async function unpack(packed: Chunks, layers = 0): Promise<[Exclude<Format, 'gzip' | 'bzip2'>, Chunks]> {
  const [head, chunks] = await peek(packed);
  const format = recognize(head);
  if (format !== 'gzip' && format !== 'bzip2') return [format, chunks];
  if (layers === MOST_LAYERS) throw new ExtractFault('is compressed many times over. Unpack it first');
  return unpack((format === 'gzip' ? gunzip : bunzip)(chunks), layers + 1);
}
