import { messageOf, MilepostError } from '../../engine/errors.js';

/** Its message completes the sentence "The extract ...". */
export class ExtractFault extends Error {}

export const GIVE_AN_EXTRACT = 'Give an OpenStreetMap extract, such as an .osm.pbf file from download.geofabrik.de';

export const damaged = (cause: string): ExtractFault => new ExtractFault(`is damaged (${cause}). Download it again`);

export const truncated = (where: string): ExtractFault =>
  new ExtractFault(`is truncated: it ends in the middle of ${where}. Download it again`);

export const historyFile = (sign: string): ExtractFault =>
  new ExtractFault(`is a history file (${sign}). Give an extract of one date, or make one with "osmium time-filter"`);

export const changeFile = (): ExtractFault =>
  new ExtractFault(
    'is a change file, which lists edits and not a whole map. Apply it to an extract with "osmium apply-changes"',
  );

export const webPage = (): ExtractFault =>
  new ExtractFault('is an HTML page, such as a server sends for an error. Check the address, and download it again');

const FILE_FAULTS: Partial<Record<string, string>> = {
  ENOENT: 'does not exist',
  EACCES: 'may not be read by this user',
  EISDIR: 'is a folder. Give the files in it',
};

/** Whatever went wrong in reading an extract, as an error that names it. */
export function blame(name: string, error: unknown): MilepostError {
  if (error instanceof MilepostError) return error;
  const known =
    error instanceof ExtractFault ? error.message : FILE_FAULTS[(error as NodeJS.ErrnoException).code ?? ''];
  return new MilepostError('invalid_extract', `${name} ${known ?? damaged(messageOf(error)).message}.`);
}
