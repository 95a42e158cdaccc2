import { numbersFromText, valueFromText } from '../engine/queries/typed-text.js';
import { validate } from '../engine/queries/validate.js';
import { importOptions, REGION_FACTS, type Settings } from '../importer/options.js';
import type { ImportFlags } from './import.js';
import { readFeatures, readJsonFile } from './json-file.js';

/** A GIS saves properties of its own, and empty ones, and may spell `drivingSide` as `DRIVING_SIDE`. */
function regionFrom(feature: unknown): object {
  const given = Object.entries((Object(feature) as { properties?: object | null }).properties ?? {});
  const facts = given.flatMap(([name, value]: [string, unknown]) => {
    const plain = name.replace(/[\s_-]/g, '').toLowerCase();
    const fact = REGION_FACTS.find((known) => known.toLowerCase() === plain);
    return fact && value ? [[fact, value] as const] : [];
  });
  return { area: feature, ...Object.fromEntries(facts) };
}

export function settingsFrom({ bbox, polygon, regions, threads, maxMemoryMegabytes, ...facts }: ImportFlags): Settings {
  const read = <Value>(text: string | undefined, from: (text: string) => Value): Value | undefined =>
    text === undefined ? undefined : from(text);
  return validate(importOptions, {
    ...facts,
    bbox: read(bbox, numbersFromText),
    polygon: read(polygon, (path) => readJsonFile(path, 'GeoJSON')),
    regions: read(regions, (path) => readFeatures(path).map(regionFrom)),
    threads: read(threads, valueFromText),
    maxMemoryMegabytes: read(maxMemoryMegabytes, valueFromText),
  });
}
