// Opens an extract in any format as PBF blocks, which is all that the rest of the importer reads.
import { closeSync, createReadStream, fstatSync, openSync, readSync } from 'node:fs';
import { basename } from 'node:path';
import type { OnTransfer } from '../progress.js';
import type { Transfer } from './download.js';
import { blame } from './faults.js';
import { type BlobRange, listBlobs, readBlob } from './pbf-blobs.js';
import { readHeader } from './pbf-header.js';
import { HEAD_BYTES, recognize } from './recognize.js';
import type { Chunks } from './unpack.js';

export interface Extract {
  /** For messages. */
  name: string;
  /** A descriptor, which every thread can read from. */
  file: number;
  blocks: BlobRange[];
  dataDate: string | null;
}

type Contents = Pick<Extract, 'blocks' | 'dataDate'>;

const isUrl = (source: string): boolean => /^https?:\/\//i.test(source);

/** A URL's password or query may be secret, and a map's description is public. */
const nameOf = (source: string): string =>
  isUrl(source) ? source.replace(/[?#].*/s, '').replace(/\/\/[^/]*@/, '//') : source;

export const fileNameOf = (source: string): string => basename(nameOf(source));

async function readPbf(file: number): Promise<Contents> {
  const ranges = listBlobs(file);
  let dataDate: string | null = null;
  for (const range of ranges) if (range.type === 'OSMHeader') dataDate = readHeader(await readBlob(file, range));
  return { blocks: ranges.filter(({ type }) => type === 'OSMData'), dataDate };
}

/** A pipe cannot be read twice, so it counts as none. */
function isPbfFile(file: number): boolean {
  if (!fstatSync(file).isFile()) return false;
  const head = Buffer.alloc(HEAD_BYTES);
  return recognize(head.subarray(0, readSync(file, head, 0, HEAD_BYTES, 0))) === 'pbf';
}

/** Holds the files that it opens until it is closed. */
export class ExtractOpener {
  private readonly files: number[] = [];
  private readonly closing = new AbortController();

  constructor(
    private readonly scratchFolder: string,
    private readonly signal: AbortSignal | undefined,
  ) {}

  async open(source: string, onTransfer: OnTransfer): Promise<Extract> {
    const name = nameOf(source);
    const signal = AbortSignal.any([this.closing.signal, ...(this.signal ? [this.signal] : [])]);
    let listenerFailure: { error: unknown } | undefined;
    async function* reporting({ chunks, totalBytes }: Transfer): Chunks {
      let bytes = 0;
      for await (const chunk of chunks) {
        try {
          onTransfer(isUrl(source) ? 'Downloading' : 'Converting', (bytes += chunk.length), totalBytes);
        } catch (error) {
          throw (listenerFailure = { error }).error;
        }
        yield chunk;
      }
    }
    try {
      if (isUrl(source)) {
        const { download } = await import('./download.js');
        return { name, ...(await this.store(reporting(await download(source, signal)))) };
      }
      const file = openSync(source, 'r');
      this.files.push(file);
      if (isPbfFile(file)) return { name, file, ...(await readPbf(file)) };
      const chunks = createReadStream('', { fd: this.files.pop(), highWaterMark: 1 << 18, signal });
      return { name, ...(await this.store(reporting({ chunks, totalBytes: fstatSync(file).size || undefined }))) };
    } catch (error) {
      signal.throwIfAborted();
      throw listenerFailure ? listenerFailure.error : blame(name, error);
    }
  }

  close(): void {
    this.closing.abort();
    for (const file of this.files.splice(0)) closeSync(file);
  }

  /** The readers of other formats are loaded only for those. */
  private async store(packed: Chunks): Promise<Omit<Extract, 'name'>> {
    const [format, chunks] = await (await import('./unpack.js')).unpack(packed);
    const scratch = new (await import('./scratch-file.js')).ScratchFile(this.scratchFolder);
    const file = scratch.descriptor;
    this.files.push(file);
    if (format !== 'pbf')
      return { file, ...(await (await import('./text/convert.js')).convert(format, chunks, scratch)) };
    for await (const chunk of chunks) scratch.append(chunk);
    return { file, ...(await readPbf(file)) };
  }
}
