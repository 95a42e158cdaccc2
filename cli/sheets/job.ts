// What the spreadsheet commands share: their flags, one departure time, and where results and reports go.
import { extname } from 'node:path';
import { quote } from '../../engine/queries/validate.js';
import type { Router } from '../../engine/router.js';
import { printError } from '../print.js';
import { ProgressBar } from '../progress-bar.js';
import { type QueryFlags, type QueryOptions, withQuery } from '../query.js';
import type { Ends } from './columns.js';
import { checkDestination, writeToFile, writeToStdout } from './destination.js';
import { openSheet, type Sheet } from './sheet.js';

export const FORMATS = ['csv', 'json', 'geojson', 'gpx'] as const;
export type Format = (typeof FORMATS)[number];

export type SheetFlags = QueryFlags & { out?: string; format?: string; json?: boolean; crs?: string };

export interface Job {
  router: Router;
  options: QueryOptions;
  format: Format;
  sheets: Sheet[];
  /** `done` is from 0 to 1. */
  progress(done: number, phase: string): void;
  report(line: string): void;
  write(pieces: Iterable<string>): Promise<void>;
}

interface Task {
  map: string;
  files: string[];
  ends: Ends;
  formats: readonly Format[];
}

/** Where there is no terminal for the bar, a log gets a line this often. */
const LOG_EVERY_MS = 10_000;

function formatOf({ format, json, out = '' }: SheetFlags, formats: readonly Format[]): Format {
  const byExtension = FORMATS.find((name) => extname(out).toLowerCase() === `.${name}`);
  const name = json ? 'json' : (format?.toLowerCase() ?? byExtension ?? 'csv');
  const known = formats.find((candidate) => candidate === name);
  if (!known) throw new Error(`This command cannot write ${quote(name)}. Give one of: ${formats.join(', ')}.`);
  return known;
}

function reporter(bar: ProgressBar): Pick<Job, 'progress' | 'report'> {
  let logDue = performance.now() + LOG_EVERY_MS;
  return {
    progress(done, phase) {
      bar.show(done, phase);
      if (process.stderr.isTTY || performance.now() < logDue) return;
      printError(`${Math.floor(done * 100)}% ${phase}`);
      logDue = performance.now() + LOG_EVERY_MS;
    },
    report(line) {
      bar.clear();
      printError(line);
    },
  };
}

export async function runJob(task: Task, flags: SheetFlags, work: (job: Job) => Promise<void>): Promise<void> {
  const { out, format: formatName, json, crs: crsName, ...queryFlags } = flags;
  const format = formatOf({ format: formatName, json, out }, task.formats);
  // Any flag may name a file that is read, as --closures does.
  const flagValues = Object.values(queryFlags)
    .flat()
    .filter((value) => typeof value === 'string');
  if (out !== undefined) checkDestination(out, [...task.files, ...flagValues]);
  const crs = crsName === undefined ? undefined : (await import('./crs.js')).readCrs(crsName);
  const sheets = await Promise.all(task.files.map((file) => openSheet(file, task.ends, crs)));

  const bar = new ProgressBar();
  const clearBar = (): void => {
    bar.clear();
  };
  const write = (pieces: Iterable<string>): Promise<void> =>
    out === undefined ? writeToStdout(pieces, clearBar) : writeToFile(pieces, out);
  await withQuery(task.map, queryFlags, (router, given) => {
    // Otherwise a timed rule could treat the last row differently from the first.
    const options = { ...given, departAt: given.departAt ?? new Date().toISOString().replace(/\.\d+/, '') };
    return work({ router, options, format, sheets, write, ...reporter(bar) });
  }).finally(clearBar);
}
