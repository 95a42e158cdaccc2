// Where a map goes. It is written beside its place and renamed, so the old map stays whole until the new one is.
import { accessSync, constants, existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { messageOf, MilepostError } from '../engine/errors.js';
import { isMapFile, PARTIAL_SUFFIX } from '../engine/map/map-file.js';

const DISK_FULL = ['ENOSPC', 'EDQUOT', 'SQLITE_FULL'];

/** Runs a write, and explains its failure. */
export function writing<Result>(what: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    if (error instanceof MilepostError) throw error;
    const isFull = DISK_FULL.includes((error as NodeJS.ErrnoException).code ?? '');
    const cause = isFull ? ': the disk is full. Free some space, or choose another --out' : ` (${messageOf(error)})`;
    throw new MilepostError('invalid_request', `Cannot write ${what}${cause}. Nothing was replaced.`);
  }
}

/** Refuses a path that could not, or must not, be written. Returns its nearest folder that exists. */
export function checkDestination(path: string): string {
  if (existsSync(path) && !isMapFile(path)) {
    throw new MilepostError(
      'invalid_request',
      `${path} exists and is not a Milepost map, so it was left alone. Choose another path.`,
    );
  }
  let folder = dirname(path);
  while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
  writing(path, () => {
    accessSync(folder, constants.W_OK);
  });
  return folder;
}

export function partialPathFor(path: string): string {
  const mark = Math.floor(Math.random() * 2 ** 32)
    .toString(16)
    .padStart(8, '0');
  return `${path}.${mark}${PARTIAL_SUFFIX}`;
}

/** An import holds SQLite's lock on its file, and the system lets go of that however the import ends. */
function isInUse(partial: string): boolean {
  let database: Database.Database | undefined;
  try {
    database = new Database(partial, { fileMustExist: true, timeout: 0 });
    database.pragma('user_version');
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'SQLITE_BUSY';
  } finally {
    database?.close();
  }
}

/** Removes what killed imports to this path have left, and returns a notice for each. */
export function clearLeftovers(path: string): string[] {
  const [folder, prefix] = [dirname(path), `${basename(path)}.`];
  const isOwn = (name: string): boolean =>
    name.startsWith(prefix) &&
    name.endsWith(PARTIAL_SUFFIX) &&
    /^[\da-f]{8}$/.test(name.slice(prefix.length, -PARTIAL_SUFFIX.length));
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder)
    .filter(isOwn)
    .map((name) => join(folder, name))
    .filter((partial) => !isInUse(partial))
    .map((partial) => {
      rmSync(partial, { force: true });
      return `An earlier import to ${path} was killed before it finished, and replaced nothing. Its file ${basename(partial)} was removed.`;
    });
}
