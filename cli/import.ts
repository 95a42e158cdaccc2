import { constants } from 'node:os';
import { defaultPathFor, importMap } from '../importer/import-map.js';
import type { Progress } from '../importer/progress.js';
import type { ImportReport } from '../importer/report.js';
import { count, print, printError, printJson } from './print.js';

export interface ImportFlags {
  out?: string;
  json?: boolean;
  bbox?: string;
  polygon?: string;
  regions?: string;
  threads?: string;
  maxMemoryMegabytes?: string;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

function describe({ path, bytes, seconds, info, kept, skipped }: ImportReport): string[] {
  const row = (amount: number, what: string): string => `${count(amount).padStart(12)}  ${what}`;
  return [
    `Imported ${info.source} into ${path} (${megabytes(bytes)} MB) in ${seconds.toFixed(1)} s.`,
    'Kept',
    row(kept.ways, `ways, as ${count(info.roads)} roads between ${count(info.junctions)} junctions`),
    row(info.roadKilometers, 'km of road'),
    row(kept.restrictions, 'turn restrictions'),
    row(kept.barriers, 'barriers'),
    row(kept.signals, 'traffic signals'),
    ...(skipped.length > 0 ? ['Skipped'] : []),
    ...skipped.map((entry) => row(entry.count, entry.description)),
    `Map data ${info.attribution}`,
  ];
}

function captionOf({ phase, bytes, totalBytes }: Progress): string {
  if (bytes === undefined) return phase;
  return `${phase} ${megabytes(bytes)}${totalBytes ? ` of ${megabytes(totalBytes)}` : ''} MB`;
}

export async function runImport(extracts: string[], { out, json, ...flags }: ImportFlags): Promise<void> {
  const path = out ?? defaultPathFor(extracts);
  const settings = Object.keys(flags).length > 0 ? (await import('./import-settings.js')).settingsFrom(flags) : {};
  const bar = process.stderr.isTTY ? new (await import('./progress-bar.js')).ProgressBar() : undefined;
  const onProgress = (progress: Progress): void => {
    bar?.show(progress.done, captionOf(progress));
  };
  const stopping = new AbortController();
  const stop = (signal: NodeJS.Signals): void => {
    process.exitCode = 128 + constants.signals[signal];
    stopping.abort(new Error(`The import was stopped by ${signal}. ${path} is as it was.`));
  };
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  try {
    const report = await importMap(extracts, { ...settings, out: path, onProgress, signal: stopping.signal });
    bar?.clear();
    report.notices.forEach(printError);
    if (json) printJson(report);
    else print(describe(report));
  } finally {
    bar?.clear();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}
