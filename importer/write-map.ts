import { mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import Database from 'better-sqlite3';
import { encodeChunk, encodingRoom, strideOf, VALUES_PER_CHUNK } from '../engine/map/chunk.js';
import {
  APPLICATION_ID,
  ARRAY_TYPES,
  type ColumnArray,
  type Columns,
  FORMAT_VERSION,
  SCHEMA,
} from '../engine/map/format.js';
import { CACHE_PAGES } from '../engine/map/map-file.js';
import { checkDestination, partialPathFor, writing } from './destination.js';

const PAGE_BYTES = 65_536;

/** Takes columns as they are finished, so that the import need not hold them all. */
export class MapWriter {
  private readonly partial: string;
  private readonly database: Database.Database;
  private readonly room = encodingRoom();

  constructor(private readonly path: string) {
    this.partial = partialPathFor(path);
    this.database = writing(path, () => {
      mkdirSync(dirname(path), { recursive: true });
      return new Database(this.partial);
    });
  }

  begin(): void {
    writing(this.path, () =>
      this.database.exec(`
        PRAGMA page_size = ${PAGE_BYTES};
        PRAGMA cache_size = ${CACHE_PAGES};
        PRAGMA journal_mode = MEMORY;
        BEGIN EXCLUSIVE;
        PRAGMA application_id = ${APPLICATION_ID};
        PRAGMA user_version = ${FORMAT_VERSION};
        ${SCHEMA}
      `),
    );
  }

  add(columns: Partial<Columns>): void {
    writing(this.path, () => {
      const addColumn = this.database.prepare('INSERT INTO columns VALUES (?, ?, ?, ?)');
      const addChunk = this.database.prepare('INSERT INTO chunks VALUES (?, ?, ?, ?)');
      for (const [name, values] of Object.entries(columns) as [keyof Columns, ColumnArray][]) {
        const type = Object.entries(ARRAY_TYPES).find(([, ArrayType]) => values instanceof ArrayType)?.[0];
        const stride = strideOf(name, values);
        addColumn.run(name, type, values.length, stride);
        for (let start = 0; start < values.length; start += VALUES_PER_CHUNK) {
          const data = encodeChunk(values.subarray(start, start + VALUES_PER_CHUNK), stride, this.room);
          addChunk.run(name, start, crc32(data), data);
        }
      }
    });
  }

  /** Syncs the map to disk and puts it in its place. Returns its size. */
  finish(): number {
    return writing(this.path, () => {
      this.database.exec('COMMIT').close();
      checkDestination(this.path);
      const { size } = statSync(this.partial);
      renameSync(this.partial, this.path);
      return size;
    });
  }

  /** Does nothing after `finish`. */
  discard(): void {
    this.database.close();
    rmSync(this.partial, { force: true });
  }
}
