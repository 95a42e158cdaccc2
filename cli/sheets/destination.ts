// Sends a job's output to standard output or to a file, no faster than that takes it.
import { randomBytes } from 'node:crypto';
import {
  accessSync,
  constants,
  createWriteStream,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { messageOf } from '../../engine/errors.js';
import { isMapFile } from '../../engine/map/map-file.js';

const CHUNK_LENGTH = 65_536;
const LONGEST_WAIT_MS = 200;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Workbooks, extracts and closure files. */
const OTHER_KINDS = /\.(xls[xmb]?|ods|pbf|db|sqlite)$/i;

/** Refuses before the work starts, so that none of it is wasted. */
export function checkDestination(path: string, inputs: string[]): void {
  const refusal = (cause: string): Error => new Error(`Cannot write ${path}: ${cause}. Choose another --out.`);
  const existing = statSync(path, { throwIfNoEntry: false });
  const isInput = (input: string): boolean => {
    const stats = statSync(input, { throwIfNoEntry: false });
    return stats?.isFile() === true && stats.dev === existing?.dev && stats.ino === existing.ino;
  };
  if (existing?.isDirectory()) throw refusal('it is a folder');
  if (isMapFile(path)) throw refusal('it is a map');
  if (inputs.some(isInput)) throw refusal('it is an input of this command');
  if (OTHER_KINDS.test(path)) throw refusal('the output is CSV, JSON, GeoJSON or GPX');
  try {
    accessSync(existing ? path : dirname(path), constants.W_OK);
  } catch {
    throw refusal(existing ? 'it is read-only' : 'its folder is missing or read-only');
  }
}

/** The pause after each chunk lets signals and the router's background work through. */
async function* inChunks(pieces: Iterable<string>): AsyncGenerator<string> {
  let chunk = '';
  let due = performance.now() + LONGEST_WAIT_MS;
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH && performance.now() < due) continue;
    yield chunk;
    await setImmediate();
    chunk = '';
    due = performance.now() + LONGEST_WAIT_MS;
  }
  yield chunk;
}

/** Cells and road names must not send commands to a terminal. */
async function* forTerminal(chunks: AsyncIterable<string>, beforeEach: () => void): AsyncGenerator<string> {
  for await (const chunk of chunks) {
    beforeEach();
    yield chunk.replace(/(?![\t\n]|\r\n)\p{Cc}/gu, ' ');
  }
}

export async function writeToStdout(pieces: Iterable<string>, clearTerminalLine: () => void): Promise<void> {
  const chunks = process.stdout.isTTY ? forTerminal(inChunks(pieces), clearTerminalLine) : inChunks(pieces);
  await pipeline(chunks, process.stdout, { end: false }).catch((error: unknown) => {
    // A reader such as `head` has seen enough.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  });
}

/** Writes beside the destination and renames, so the old file stays whole until the new one is. */
async function replaceFile(path: string, mode: number | undefined, pieces: Iterable<string>): Promise<void> {
  const partial = `${path}.${randomBytes(4).toString('hex')}.partial`;
  const abandon = (signal: NodeJS.Signals): void => {
    rmSync(partial, { force: true });
    process.kill(process.pid, signal);
  };
  const file = createWriteStream(partial, { fd: openSync(partial, 'wx', mode) });
  for (const signal of SIGNALS) process.once(signal, abandon);
  try {
    await pipeline(inChunks(pieces), file);
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
    for (const signal of SIGNALS) process.off(signal, abandon);
  }
}

export async function writeToFile(pieces: Iterable<string>, path: string): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  try {
    // A rename would put a file in the place of a pipe, a device or a link.
    if (existing && !existing.isFile()) await pipeline(inChunks(pieces), createWriteStream(path));
    else await replaceFile(existing ? realpathSync(path) : path, existing?.mode, pieces);
  } catch (cause) {
    if (!(cause as NodeJS.ErrnoException).syscall) throw cause;
    const advice = 'Close it if it is open in a spreadsheet, or choose another --out.';
    throw new Error(`Cannot write ${path} (${messageOf(cause)}). ${advice}`, { cause });
  }
}
