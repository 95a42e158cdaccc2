import { randomBytes } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import Database from 'better-sqlite3';
import { messageOf, MilepostError } from '../engine/errors.js';
import {
  APPLICATION_ID,
  ARRAY_TYPES,
  type ColumnArray,
  type Columns,
  FORMAT_VERSION,
  SCHEMA,
} from '../engine/map/format.js';
import { encodeChunk, VALUES_PER_CHUNK } from '../engine/map/chunk.js';
import { isMapFile } from '../engine/map/map-file.js';

const PAGE_BYTES = 65_536;

function cannotWrite(path: string, error: unknown): MilepostError {
  return new MilepostError('invalid_request', `Cannot write ${path} (${messageOf(error)}). Nothing was replaced.`);
}

/** Refuses a path that could not, or must not, be written. It is cheap, so it can run before the work as well. */
export function checkDestination(path: string): void {
  if (existsSync(path) && !isMapFile(path)) {
    throw new MilepostError(
      'invalid_request',
      `${path} exists and is not a Milepost map, so it was left alone. Choose another path.`,
    );
  }
  let folder = dirname(path);
  while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
  try {
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

function strideOf(name: keyof Columns, values: ColumnArray): number {
  if (values instanceof Float32Array || values.BYTES_PER_ELEMENT === 1) return 0;
  return name === 'pointPosition' ? 2 : 1;
}

function writeDatabase(path: string, columns: Columns): void {
  const database = new Database(path);
  try {
    database.pragma(`page_size = ${PAGE_BYTES}`);
    database.pragma('journal_mode = MEMORY');
    database.transaction(() => {
      database.pragma(`application_id = ${APPLICATION_ID}`);
      database.pragma(`user_version = ${FORMAT_VERSION}`);
      database.exec(SCHEMA);
      const addColumn = database.prepare('INSERT INTO columns VALUES (?, ?, ?, ?)');
      const addChunk = database.prepare('INSERT INTO chunks VALUES (?, ?, ?, ?)');
      for (const [name, values] of Object.entries(columns) as [keyof Columns, ColumnArray][]) {
        const type = Object.entries(ARRAY_TYPES).find(([, ArrayType]) => values instanceof ArrayType)?.[0];
        const stride = strideOf(name, values);
        addColumn.run(name, type, values.length, stride);
        for (let start = 0; start < values.length; start += VALUES_PER_CHUNK) {
          const data = encodeChunk(values.subarray(start, start + VALUES_PER_CHUNK), stride);
          addChunk.run(name, start, crc32(data), data);
        }
      }
    })();
  } finally {
    database.close();
  }
}

/** Writes beside the destination and renames, so the old map stays whole until the new one is. */
export function writeMap(path: string, columns: Columns): void {
  checkDestination(path);
  const partial = `${path}.${randomBytes(4).toString('hex')}.partial`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeDatabase(partial, columns);
    renameSync(partial, path);
  } catch (error) {
    if (existsSync(partial)) rmSync(partial);
    throw cannotWrite(path, error);
  }
}
