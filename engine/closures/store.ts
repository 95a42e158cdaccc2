import { existsSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { messageOf, MilepostError } from '../errors.js';
import { remember } from '../remember.js';
import type { ClosureRecord } from './record.js';

/** "MLCL", in SQLite's `application_id`. */
const APPLICATION_ID = 0x4d4c434c;
/** In SQLite's `user_version`. A released version must stay readable. */
const FORMAT_VERSION = 1;

// Every version of every closure is a row of `changes`; `closures` points at the current ones.
const SCHEMA = `
  CREATE TABLE changes (revision INTEGER PRIMARY KEY, id TEXT NOT NULL, action TEXT NOT NULL, at TEXT NOT NULL, record TEXT NOT NULL);
  CREATE INDEX changes_by_id ON changes (id);
  CREATE TABLE closures (id TEXT PRIMARY KEY, revision INTEGER NOT NULL) WITHOUT ROWID;
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${FORMAT_VERSION};
`;

export interface Edit {
  action: 'created' | 'updated' | 'deleted';
  /** For a deletion, the closure as it last was. */
  record: ClosureRecord;
}

export interface StoredChange extends Edit {
  /** Counts all changes to the store, from 1. */
  revision: number;
  at: string;
}

type Row = Omit<StoredChange, 'record'> & { record: string };

/** The closures' own database. It is not created until there is something to write. */
export class ClosureStore {
  private database?: Database.Database;
  /** Of the write-ahead log, if the database has one. */
  private logPath?: string;
  private openedInode?: bigint;
  private readonly statements = new Map<string, Database.Statement>();

  constructor(readonly path: string) {}

  /** The closures that exist now, and the revision that this is. */
  snapshot(): { revision: number; changes: StoredChange[] } {
    const read = (): ReturnType<ClosureStore['snapshot']> => ({
      revision: (this.prepare('SELECT max(revision) FROM changes').pluck().get() as number | null) ?? 0,
      changes: this.select('SELECT changes.* FROM closures JOIN changes USING (revision) ORDER BY revision'),
    });
    return this.guard(() => this.open(false)?.transaction(read)()) ?? { revision: 0, changes: [] };
  }

  since(revision: number, limit = Infinity): StoredChange[] {
    // Revisions have no gaps. A bound LIMIT would have SQLite compile the statement again each time.
    return this.select(
      'SELECT * FROM changes WHERE revision > ? AND revision <= ? ORDER BY revision',
      revision,
      revision + limit,
    );
  }

  historyOf(id: string): StoredChange[] {
    return this.select('SELECT * FROM changes WHERE id = ? ORDER BY revision', id);
  }

  /** Makes all the edits or none. No other writer runs between deciding and writing. Call `flush` before acknowledging them. */
  write(decide: () => Edit[]): void {
    const apply = (): void => {
      const at = new Date().toISOString();
      for (const { action, record } of decide()) {
        const insert = this.prepare('INSERT INTO changes (id, action, at, record) VALUES (?, ?, ?, ?)');
        const { lastInsertRowid } = insert.run(record.id, action, at, JSON.stringify(record));
        if (action === 'deleted') this.prepare('DELETE FROM closures WHERE id = ?').run(record.id);
        else this.prepare('REPLACE INTO closures VALUES (?, ?)').run(record.id, lastInsertRowid);
      }
    };
    this.guard(() => this.open(true)?.transaction(apply).immediate());
  }

  /**
   * Resolves once what has been written would survive a loss of power. SQLite's `synchronous = FULL` syncs the same file,
   * but on this thread, where it holds up routes.
   */
  async flush(): Promise<void> {
    if (this.logPath === undefined) return;
    try {
      const log = await open(this.logPath, 'r+');
      await log.datasync().finally(() => log.close());
    } catch (error) {
      // The log is removed only once its content is safely in the database.
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw this.unusable(messageOf(error));
    }
  }

  /** True, once, if the open file has been deleted or another put in its place. Writes to it would be lost. */
  letGoIfReplaced(): boolean {
    if (!this.database?.open || this.database.inTransaction || this.inode() === this.openedInode) return false;
    this.database.close();
    this.database = undefined;
    this.statements.clear();
    return true;
  }

  close(): void {
    this.database?.close();
  }

  private inode(): bigint | undefined {
    return statSync(this.path, { bigint: true, throwIfNoEntry: false })?.ino;
  }

  private select(sql: string, ...values: (string | number)[]): StoredChange[] {
    const rows = this.guard(() => (this.open(false) ? (this.prepare(sql).all(...values) as Row[]) : []));
    return rows.map(({ revision, action, at, record }) => ({
      revision,
      action,
      at,
      record: JSON.parse(record) as ClosureRecord,
    }));
  }

  private prepare(sql: string): Database.Statement {
    return remember(this.statements, sql, () => (this.database as Database.Database).prepare(sql));
  }

  /** Undefined while there is nothing to read. */
  private open(create: boolean): Database.Database | undefined {
    if (this.database || !(create || existsSync(this.path))) return this.database;
    if (!existsSync(dirname(this.path))) throw this.unusable('its folder does not exist');
    const database = new Database(this.path);
    this.openedInode = this.inode();
    try {
      if (this.initialize(database, create)) return (this.database = database);
    } finally {
      if (!this.database) database.close();
    }
    return undefined;
  }

  private initialize(database: Database.Database, create: boolean): boolean {
    const isBlank = (): boolean => database.prepare('SELECT count(*) FROM sqlite_master').pluck().get() === 0;
    database.pragma('synchronous = FULL');
    if (isBlank()) {
      if (!create) return false;
      database.pragma('journal_mode = WAL');
      database.transaction(() => isBlank() && database.exec(SCHEMA)).immediate();
    }
    if (database.pragma('application_id', { simple: true }) !== APPLICATION_ID)
      throw this.unusable('it is some other database');
    const version = database.pragma('user_version', { simple: true }) as number;
    if (version !== FORMAT_VERSION) throw this.unusable(`it has format ${version}, which needs a newer Milepost`);
    const [{ file }] = database.pragma('database_list') as { file: string }[];
    this.logPath = database.pragma('journal_mode', { simple: true }) === 'wal' ? `${file}-wal` : undefined;
    if (this.logPath) database.pragma('synchronous = NORMAL');
    return true;
  }

  private guard<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Database.SqliteError)) throw error;
      if (error.code.startsWith('SQLITE_BUSY'))
        throw new MilepostError('busy', 'Another program is writing closures. Try again.');
      throw this.unusable(messageOf(error));
    }
  }

  private unusable(cause: string): MilepostError {
    return new MilepostError('invalid_closures', `Cannot use ${this.path} for closures: ${cause}.`);
  }
}
