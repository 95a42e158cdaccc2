import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import Database from 'better-sqlite3';
import { finish, type Work } from '../background.js';
import { messageOf, MilepostError } from '../errors.js';
import { collectGarbage, mapSized, sharedArray } from '../memory.js';
import { decodeChunk, strideOf, VALUES_PER_CHUNK } from './chunk.js';
import { APPLICATION_ID, ARRAY_TYPES, type ColumnArray, type Columns, FORMAT_VERSION } from './format.js';

interface ColumnRow {
  type: keyof typeof ARRAY_TYPES;
  length: number;
  stride: number;
}

interface ChunkRow {
  crc32: number;
  data: Buffer;
}

/** On a map that an import is still writing. */
export const PARTIAL_SUFFIX = '.partial';
/** Each page is read or written once, so there is no use in holding many. */
export const CACHE_PAGES = 16;
/** Where SQLite's header keeps the `application_id`. */
const APPLICATION_ID_OFFSET = 68;

function damaged(path: string, cause: string): MilepostError {
  return new MilepostError('invalid_map', `${path} is damaged (${cause}). Import the extract again.`);
}

/** Reads the header itself, so that a damaged map is still known for one. */
export function isMapFile(path: string): boolean {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const id = Buffer.alloc(4);
  const file = openSync(path, 'r');
  readSync(file, id, 0, id.length, APPLICATION_ID_OFFSET);
  closeSync(file);
  return id.readUInt32BE() === APPLICATION_ID;
}

export type ColumnSource = Pick<MapFile, 'read'>;

const MOST_UNFREED_BYTES = 2e6;
/** Large, and needed by few requests. */
const SELDOM_NEEDED: (keyof Columns)[] = ['pointNode'];

/** Reads a map file's columns on demand, into memory that threads can share. */
export class MapFile {
  /** Those read so far. */
  readonly loaded: Partial<Columns> = {};
  private readonly database: Database.Database;
  private unfreedBytes = 0;
  /** Checked, and not yet decoded. */
  private readonly held = new Map<keyof Columns, [ColumnRow, Uint8Array[]]>();

  constructor(readonly path: string) {
    if (!existsSync(path)) throw new MilepostError('invalid_map', `There is no map at ${path}.`);
    if (!isMapFile(path)) {
      throw new MilepostError('invalid_map', `${path} is not a Milepost map. Make one with "milepost import".`);
    }
    this.database = new Database(path, { readonly: true });
    let version: unknown;
    try {
      this.database.pragma(`cache_size = ${CACHE_PAGES}`);
      version = this.database.pragma('user_version', { simple: true });
    } catch (error) {
      this.close();
      throw damaged(path, messageOf(error));
    }
    if (version !== FORMAT_VERSION) {
      this.close();
      const advice = `this Milepost reads format ${FORMAT_VERSION}. Upgrade Milepost, or import the extract again.`;
      throw new MilepostError('invalid_map', `${path} has map format ${String(version)}, and ${advice}`);
    }
  }

  read<Name extends keyof Columns>(...names: Name[]): Pick<Columns, Name> {
    try {
      for (const name of names) finish(this.load(name));
      return Object.fromEntries(names.map((name) => [name, this.loaded[name]])) as Pick<Columns, Name>;
    } catch (error) {
      throw this.database.open ? damaged(this.path, messageOf(error)) : new Error(`${this.path} has been closed.`);
    }
  }

  /** Checks every chunk and lets go of the file, so that nothing done to it later can harm this map. */
  *readAll(): Work {
    try {
      for (const name of this.database.prepare<[], keyof Columns>('SELECT name FROM columns').pluck().all()) {
        if (SELDOM_NEEDED.includes(name)) yield* this.hold(name);
        else yield* this.load(name);
        // The chunks' blobs would otherwise pile up, in a heap that does not shrink again.
        if (this.unfreedBytes > MOST_UNFREED_BYTES) {
          collectGarbage('minor');
          this.unfreedBytes = 0;
        }
      }
    } catch (error) {
      throw damaged(this.path, messageOf(error));
    }
    this.close();
  }

  close(): void {
    this.database.close();
  }

  private columnRow(name: keyof Columns): ColumnRow {
    const column = this.database.prepare<[string], ColumnRow>('SELECT * FROM columns WHERE name = ?').get(name);
    if (!column) throw new Error(`${name} is missing`);
    if (!(column.type in ARRAY_TYPES) || column.stride !== strideOf(name, new ARRAY_TYPES[column.type](0)))
      throw new Error(`${name} is not described rightly`);
    return column;
  }

  private *chunksOf(name: keyof Columns, { length }: ColumnRow): Generator<Buffer> {
    const select = this.database.prepare<[string, number], ChunkRow>(
      'SELECT * FROM chunks WHERE name = ? AND start = ?',
    );
    for (let start = 0; start < length || start === 0; start += VALUES_PER_CHUNK) {
      const chunk = select.get(name, start);
      if (length === 0 && !chunk) return;
      if (!chunk || crc32(chunk.data) !== chunk.crc32) throw new Error(`${name} fails its checksum`);
      this.unfreedBytes += chunk.data.length;
      yield chunk.data;
    }
  }

  private *hold(name: keyof Columns): Work {
    const column = this.columnRow(name);
    const chunks: Uint8Array[] = [];
    for (const chunk of this.chunksOf(name, column)) {
      // The original is among the other chunks' garbage, which could then not go back to the system.
      const copy = mapSized(Uint8Array, chunk.length);
      copy.set(chunk);
      chunks.push(copy);
      yield;
    }
    this.held.set(name, [column, chunks]);
  }

  private *load(name: keyof Columns): Work {
    if (this.loaded[name]) return;
    const [column, held] = this.held.get(name) ?? [this.columnRow(name), undefined];
    const values = sharedArray<ColumnArray>(ARRAY_TYPES[column.type], column.length);
    let start = 0;
    for (const chunk of held ?? this.chunksOf(name, column)) {
      if (decodeChunk(chunk, column.stride, values.subarray(start, (start += VALUES_PER_CHUNK))) !== chunk.length)
        throw new Error(`${name} has the wrong length`);
      yield;
    }
    Object.assign(this.loaded, { [name]: values });
    this.held.delete(name);
  }
}
