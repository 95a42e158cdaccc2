// Finds the map files that files and folders stand for.
import { readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { MilepostError } from '../errors.js';
import { isMapFile, PARTIAL_SUFFIX } from '../map/map-file.js';

/** SQLite's companion files, backups, and unfinished copies. */
const NOT_FOR_USE = /(-(wal|shm|journal)|\.(bak|backup|old|orig|tmp|part|crdownload)|~)$/i;

export const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
export const folderOf = (path: string): string => (isFolder(path) ? path : dirname(path));

/** Hidden files are what programs such as rsync write before they rename. */
export const isPassingFile = (name: string): boolean =>
  name.startsWith('.') || name.endsWith(PARTIAL_SUFFIX) || NOT_FOR_USE.test(name);

/** Absolute, because worker threads open it too, wherever the program's folder is by then. */
export function closureFileFor(paths: string[], given: string | undefined): string {
  if (given !== undefined) return resolve(given);
  const folders = [...new Set(paths.map((path) => resolve(folderOf(path))))];
  if (folders.length === 1) return join(folders[0], 'closures.sqlite');
  throw new MilepostError(
    'invalid_request',
    'These maps are in different folders, and each folder may have closures of its own. Name the closure file to use (--closures).',
  );
}

function mayBeMap(path: string): boolean {
  try {
    // One with a map's usual name is listed even if it is none, so that it is refused by name.
    return path.endsWith('.db') ? statSync(path).isFile() : isMapFile(path);
  } catch {
    return false;
  }
}

export function mapFilesIn(folder: string, closureFile: string): string[] {
  // Of two files with one name, the first is used.
  const names = readdirSync(folder)
    .sort()
    .sort((a, b) => Number(b.endsWith('.db')) - Number(a.endsWith('.db')));
  // Merely opening and closing a database that this program has open would drop SQLite's locks on it.
  const isClosureFile = (name: string): boolean =>
    resolve(folder, name) === closureFile || names.includes(`${name}-wal`);
  return names
    .filter((name) => !isPassingFile(name) && !isClosureFile(name))
    .map((name) => join(folder, name))
    .filter(mayBeMap);
}

export function noMapIn(paths: string[]): MilepostError {
  return new MilepostError('invalid_map', `There is no map in ${paths.join(' or ')}. Make one with "milepost import".`);
}
