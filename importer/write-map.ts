import { randomBytes } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import Database from 'better-sqlite3';
import { messageOf, MilepostError } from '../engine/errors.js';
import {
  APPLICATION_ID,
  ARRAY_TYPES,
  CHUNK_BYTES,
  type Columns,
  FORMAT_VERSION,
  SCHEMA,
} from '../engine/map/format.js';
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
      const addChunk = database.prepare('INSERT INTO chunks VALUES (?, ?, ?)');
      for (const [name, array] of Object.entries(columns) as [string, ArrayBufferView][]) {
        const type = Object.entries(ARRAY_TYPES).find(([, ArrayType]) => array instanceof ArrayType)?.[0];
        const bytes = Buffer.from(array.buffer, array.byteOffset, array.byteLength);
        addColumn.run(name, type, bytes.length, crc32(bytes));
        for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
          addChunk.run(name, start, bytes.subarray(start, start + CHUNK_BYTES));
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
