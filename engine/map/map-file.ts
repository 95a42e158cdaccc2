import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import Database from 'better-sqlite3';
import { messageOf, MilepostError } from '../errors.js';
import { decodeChunk, VALUES_PER_CHUNK } from './chunk.js';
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

/** Reads a map file's columns on demand, into memory that threads can share. */
export class MapFile {
  /** Those read so far. */
  readonly loaded: Partial<Columns> = {};
  private readonly database: Database.Database;

  constructor(private readonly path: string) {
    if (!existsSync(path)) throw new MilepostError('invalid_map', `There is no map at ${path}.`);
    if (!isMapFile(path)) {
      throw new MilepostError('invalid_map', `${path} is not a Milepost map. Make one with "milepost import".`);
    }
    this.database = new Database(path, { readonly: true });
    let version: unknown;
    try {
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
      const columns = Object.fromEntries(names.map((name) => [name, this.readColumn(name)])) as Pick<Columns, Name>;
      Object.assign(this.loaded, columns);
      return columns;
    } catch (error) {
      throw this.database.open ? damaged(this.path, messageOf(error)) : new Error(`${this.path} has been closed.`);
    }
  }

  close(): void {
    this.database.close();
  }

  private readColumn(name: string): ColumnArray {
    const column = this.database.prepare<[string], ColumnRow>('SELECT * FROM columns WHERE name = ?').get(name);
    if (!column) throw new Error(`${name} is missing`);
    const ArrayType: { new (buffer: SharedArrayBuffer): ColumnArray; BYTES_PER_ELEMENT: number } =
      ARRAY_TYPES[column.type];
    const values = new ArrayType(new SharedArrayBuffer(column.length * ArrayType.BYTES_PER_ELEMENT));
    const select = this.database.prepare<[string, number], ChunkRow>(
      'SELECT * FROM chunks WHERE name = ? AND start = ?',
    );
    for (let start = 0; start < values.length; start += VALUES_PER_CHUNK) {
      const chunk = select.get(name, start);
      if (!chunk || crc32(chunk.data) !== chunk.crc32) throw new Error(`${name} fails its checksum`);
      decodeChunk(chunk.data, column.stride, values.subarray(start, start + VALUES_PER_CHUNK));
    }
    return values;
  }
}
