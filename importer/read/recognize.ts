// Tells a format from its first bytes, because a file's name often says nothing, or the wrong thing.
import { ExtractFault, GIVE_AN_EXTRACT, webPage } from './faults.js';

export const HEAD_BYTES = 1024;

export type Format = 'pbf' | 'gzip' | 'bzip2' | 'xml' | 'json';

// The patterns match the bytes as Latin-1, where a UTF-8 byte order mark is \xef\xbb\xbf.
/* eslint-disable no-control-regex */
const FORMATS: [Format, RegExp][] = [
  ['pbf', /^\0\0..\n\tOSMHeader/s],
  ['gzip', /^\x1f\x8b/],
  ['bzip2', /^BZh[1-9]/],
  ['xml', /^(\xef\xbb\xbf)?\s*</],
  ['json', /^(\xef\xbb\xbf)?\s*\{/],
];

const UNPACK = 'Unpack it first';
const CONVERT = 'Convert it to PBF with "osmium cat"';
const REFUSALS: [RegExp, string][] = [
  [/^(\xef\xbb\xbf)?\s*$/, 'is empty. Download it again'],
  [/^PK\x03\x04/, `is a zip archive. ${UNPACK}`],
  [/^\xfd7zXZ/, `is compressed with xz. ${UNPACK}`],
  [/^\x28\xb5\x2f\xfd/, `is compressed with Zstandard. ${UNPACK}`],
  [/^7z\xbc\xaf/, `is a 7z archive. ${UNPACK}`],
  [/^.{257}ustar/s, `is a tar archive. ${UNPACK}`],
  [/^\xff\xe0\x04o5/, `is an o5m file. ${CONVERT}`],
  [/^[nwr]-?\d+ [vdTxNM]/, `is an OPL file. ${CONVERT}`],
  [/^(\xff\xfe|\xfe\xff)/, 'is UTF-16 text. Save it as UTF-8'],
  [/^SQLite format 3/, `is a database, perhaps a map that is already imported. ${GIVE_AN_EXTRACT}`],
  [/^version https:\/\/git-lfs/, 'is a Git LFS pointer. Fetch the file itself with "git lfs pull"'],
];
/* eslint-enable no-control-regex */

const HTML = /^(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|title|h1)\b/i;

export function recognize(head: Buffer): Format {
  const text = head.toString('latin1', 0, HEAD_BYTES);
  if (HTML.test(text)) throw webPage();
  const format = FORMATS.find(([, pattern]) => pattern.test(text))?.[0];
  if (format) return format;
  const refusal = REFUSALS.find(([pattern]) => pattern.test(text))?.[1];
  throw new ExtractFault(refusal ?? `is not OpenStreetMap data in PBF, XML or JSON. ${GIVE_AN_EXTRACT}`);
}
