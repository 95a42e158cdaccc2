import { importMap, type ImportReport } from '../importer/import-map.js';
import type { Progress } from '../importer/progress.js';
import { count, print, printJson } from './print.js';
import { ProgressBar } from './progress-bar.js';

export interface ImportFlags {
  out?: string;
  json?: boolean;
}

function describe({ path, bytes, seconds, info, kept, skipped }: ImportReport): string[] {
  const row = (amount: number, what: string): string => `${count(amount).padStart(12)}  ${what}`;
  return [
    `Imported ${info.source} into ${path} (${(bytes / 1e6).toFixed(1)} MB) in ${seconds.toFixed(1)} s.`,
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

export async function runImport(extract: string, { out, json }: ImportFlags): Promise<void> {
  const bar = new ProgressBar();
  const onProgress = ({ phase, done }: Progress): void => {
    bar.show(done, phase);
  };
  const report = await importMap(extract, { out, onProgress }).finally(() => {
    bar.clear();
  });
  if (json) printJson(report);
  else print(describe(report));
}
