// Text is slow to parse and an extract is read more than once, so XML and JSON are rewritten as PBF blocks first.
import { remember } from '../../../engine/remember.js';
import { NODE_FILTER } from '../../rules/nodes.js';
import type { Extract } from '../extract.js';
import { damaged, ExtractFault, historyFile, truncated } from '../faults.js';
import { UNVERSIONED } from '../osm.js';
import type { BlobRange } from '../pbf-blobs.js';
import type { ScratchFile } from '../scratch-file.js';
import type { Chunks } from '../unpack.js';
import { BlockWriter } from './block-writer.js';
import type { TextObject, TextReader, TextSink } from './objects.js';

const BLOCK_BYTES = 1 << 18;
/** A parser holds an object whole. The largest real ones, borders with their geometry, are far below this. */
const MOST_OBJECT_BYTES = 64e6;
/** Ids for nodes that have none lie below any that an editor would give. */
const FIRST_MADE_UP_ID = -(2 ** 40);

class Converter implements TextSink {
  readonly blocks: BlobRange[] = [];
  dataDate: string | null = null;
  bytesSinceObject = 0;
  private writer = new BlockWriter();
  private previous?: TextObject;
  private readonly nodesWithRules: TextObject[] = [];
  private readonly idByPlace = new Map<string, number>();

  constructor(private readonly scratch: ScratchFile) {}

  date(text: string): void {
    const time = Date.parse(text);
    if (!Number.isNaN(time)) this.dataDate = new Date(time).toISOString();
  }

  add(object: TextObject): void {
    this.bytesSinceObject = 0;
    this.checkIsOnlyVersion(object);
    const { type, id, version, place, isDeleted } = object;
    // With nothing in it, a deleted object still takes the place of its copy in another extract.
    if (isDeleted) this.writer.add({ type, id, version, tags: ['deleted', 'yes'], nodes: [], members: [], isDeleted });
    else if (type !== 'node' || place) {
      for (const node of object.nodes) node.id ??= this.idAt(JSON.stringify(node.place ?? null));
      this.writer.add(object);
      if (place && version === UNVERSIONED && object.tags.some((key, at) => at % 2 === 0 && NODE_FILTER.selects(key)))
        this.nodesWithRules.push(object);
    }
    if (this.writer.bytes > BLOCK_BYTES) this.flush();
  }

  /** A barrier or a signal must also hold on the ways that came without node ids. */
  finish(): void {
    for (const node of this.nodesWithRules) {
      const id = this.idByPlace.get(JSON.stringify(node.place));
      if (id !== undefined) this.writer.add({ ...node, id });
      if (this.writer.bytes > BLOCK_BYTES) this.flush();
    }
    this.flush();
  }

  private flush(): void {
    const blob = this.writer.toBlob();
    this.blocks.push({ type: 'OSMData', start: this.scratch.length, length: blob.length });
    this.scratch.append(blob);
    this.writer = new BlockWriter();
  }

  /** Without ids, ways join where they share a position. */
  private idAt(place: string): number {
    return remember(this.idByPlace, place, () => FIRST_MADE_UP_ID - this.idByPlace.size);
  }

  private checkIsOnlyVersion(object: TextObject): void {
    const { previous } = this;
    this.previous = object;
    if (previous?.id !== object.id || previous.type !== object.type || previous.version === object.version) return;
    if (previous.version !== UNVERSIONED && object.version !== UNVERSIONED)
      throw historyFile(`it has several versions of ${object.type} ${object.id}`);
  }
}

export async function convert(
  format: 'xml' | 'json',
  chunks: Chunks,
  scratch: ScratchFile,
): Promise<Pick<Extract, 'blocks' | 'dataDate'>> {
  const converter = new Converter(scratch);
  const Reader = format === 'xml' ? (await import('./xml.js')).XmlReader : (await import('./json.js')).JsonReader;
  const reader: TextReader = new Reader(converter);
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const decode = (chunk?: Buffer): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw chunk ? new ExtractFault('is not UTF-8 text. Save it as UTF-8') : truncated('a letter');
    }
  };
  for await (const chunk of chunks) {
    if ((converter.bytesSinceObject += chunk.length) > MOST_OBJECT_BYTES)
      throw damaged(`${MOST_OBJECT_BYTES / 1e6} MB of it hold no whole object`);
    reader.write(decode(chunk));
  }
  decode();
  reader.end();
  converter.finish();
  return { blocks: converter.blocks, dataDate: converter.dataDate };
}
