import { existsSync } from 'node:fs';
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

function openIfMap(path: string): Database.Database | undefined {
  let database: Database.Database | undefined;
  try {
    database = new Database(path, { readonly: true, fileMustExist: true });
    if (database.pragma('application_id', { simple: true }) === APPLICATION_ID) return database;
  } catch (error) {
    if (!(error instanceof Database.SqliteError)) throw error;
    if (error.code === 'SQLITE_CORRUPT') {
      database?.close();
      throw damaged(path, error.message);
    }
  }
  database?.close();
  return undefined;
}

function damaged(path: string, cause: string): MilepostError {
  return new MilepostError('invalid_map', `${path} is damaged (${cause}). Delete it and import the extract again.`);
}

export function isMapFile(path: string): boolean {
  return openIfMap(path)?.close() !== undefined;
}

/** Reads a map file's columns on demand, into memory that threads can share. */
export class MapFile {
  private readonly database: Database.Database;

  constructor(private readonly path: string) {
    if (!existsSync(path)) throw new MilepostError('invalid_map', `There is no map at ${path}.`);
    const database = openIfMap(path);
    if (!database) {
      throw new MilepostError('invalid_map', `${path} is not a Milepost map. Make one with "milepost import".`);
    }
    const version = database.pragma('user_version', { simple: true }) as number;
    if (version !== FORMAT_VERSION) {
      database.close();
      const advice = `this Milepost reads format ${FORMAT_VERSION}. Upgrade Milepost, or import the extract again.`;
      throw new MilepostError('invalid_map', `${path} has map format ${version}, and ${advice}`);
    }
    this.database = database;
  }

  read<Name extends keyof Columns>(...names: Name[]): Pick<Columns, Name> {
    try {
      return Object.fromEntries(names.map((name) => [name, this.readColumn(name)])) as Pick<Columns, Name>;
    } catch (error) {
      throw this.database.open ? damaged(this.path, messageOf(error)) : error;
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
