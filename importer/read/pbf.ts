import { open } from 'node:fs/promises';
import { PbfReader } from 'pbf';
import { messageOf, MilepostError } from '../../engine/errors.js';
import type { NodeVisitor, OnProgress, OsmSource, WayVisitor } from './osm.js';
import { type BlobRange, damage, listBlobs, PbfError, readBlocks } from './pbf-blobs.js';
import { PbfBlock } from './pbf-block.js';

const HEADER = { requiredFeature: 4, optionalFeature: 5, timestamp: 32 };
const KNOWN_FEATURES = ['OsmSchema-V0.6', 'DenseNodes'];

const FILE_FAULTS: Record<string, string | undefined> = {
  ENOENT: 'does not exist',
  EACCES: 'may not be read by this user',
  EISDIR: 'is a folder. Give an .osm.pbf file',
};

type Decode = (range: BlobRange, bytes: Uint8Array) => void;

/** An .osm.pbf file. */
export class PbfSource implements OsmSource {
  dataDate: string | null = null;
  private readonly nodeRanges: BlobRange[] = [];

  constructor(private readonly path: string) {}

  readWays(visitor: WayVisitor, onProgress: OnProgress): Promise<void> {
    return this.read(undefined, onProgress, (range, bytes) => {
      if (range.type === 'OSMHeader') this.readHeader(bytes);
      if (range.type !== 'OSMData') return;
      const block = new PbfBlock(bytes);
      block.visitWays(visitor);
      if (block.hasNodes) this.nodeRanges.push(range);
    });
  }

  readNodes(visitor: NodeVisitor, onProgress: OnProgress): Promise<void> {
    return this.read(this.nodeRanges, onProgress, (_, bytes) => {
      new PbfBlock(bytes).visitNodes(visitor);
    });
  }

  private async read(chosen: BlobRange[] | undefined, onProgress: OnProgress, decode: Decode): Promise<void> {
    // Progress is reported from here, so that a listener's own error is not blamed on the file.
    for await (const done of this.decodeBlocks(chosen, decode)) onProgress(done);
  }

  private async *decodeBlocks(chosen: BlobRange[] | undefined, decode: Decode): AsyncGenerator<number> {
    try {
      const file = await open(this.path);
      try {
        const ranges = chosen ?? (await listBlobs(file));
        let done = 0;
        for await (const [range, bytes] of readBlocks(file, ranges)) {
          decode(range, bytes);
          yield ++done / ranges.length;
        }
      } finally {
        await file.close();
      }
    } catch (error) {
      if (error instanceof MilepostError) throw error;
      const known =
        error instanceof PbfError ? error.message : FILE_FAULTS[(error as NodeJS.ErrnoException).code ?? ''];
      throw new MilepostError('invalid_extract', `${this.path} ${known ?? damage(messageOf(error)).message}.`);
    }
  }

  private readHeader(bytes: Uint8Array): void {
    const reader = new PbfReader(bytes);
    for (let field = reader.nextField(); field; field = reader.nextField()) {
      if (field === HEADER.timestamp) this.dataDate = new Date(reader.readVarint(true) * 1000).toISOString();
      if (field !== HEADER.requiredFeature && field !== HEADER.optionalFeature) continue;
      const feature = reader.readString();
      // A file with locations on ways leaves out most nodes, so reading it as an ordinary one would lose roads.
      if (field === HEADER.requiredFeature ? !KNOWN_FEATURES.includes(feature) : feature === 'LocationsOnWays') {
        throw new PbfError(
          `uses the PBF feature ${JSON.stringify(feature)}, which Milepost does not read. Give a plain extract`,
        );
      }
    }
  }
}
