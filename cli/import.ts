import { SingleBar } from 'cli-progress';
import { importMap, type ImportReport } from '../importer/import-map.js';
import type { Progress } from '../importer/progress.js';
import { count, print, printJson } from './print.js';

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
  // The bar draws nothing unless standard error is a terminal. It leaves the terminal's modes alone, in case of Ctrl-C.
  const bar = new SingleBar({
    format: '{bar} {percentage}% {phase}',
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(1, 0, { phase: '' });
  const onProgress = ({ phase, done }: Progress): void => {
    bar.update(done, { phase });
    // The bar redraws on a timer, which cannot fire while a phase keeps the thread busy.
    if (process.stderr.isTTY) bar.render();
  };
  const report = await importMap(extract, { out, onProgress }).finally(() => {
    bar.stop();
  });
  if (json) printJson(report);
  else print(describe(report));
}
