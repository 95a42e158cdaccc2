import { readFileSync } from 'node:fs';
import { messageOf } from '../engine/errors.js';
import { ATTRIBUTION } from '../engine/map/format.js';
import type { Match, MatchRequest } from '../engine/match/api.js';
import { isXml, readGpx } from '../engine/match/gpx.js';
import { readJsonFile } from './json-file.js';
import { count, print, printJson } from './print.js';
import { type QueryFlags, withQuery } from './query.js';

function readBytes(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new Error(`Cannot read ${path} (${messageOf(error)}).`, { cause: error });
  }
}

function readTrace(path: string): MatchRequest {
  const bytes = readBytes(path);
  if (isXml(bytes)) return { points: readGpx(bytes) };
  const json = readJsonFile(path, 'GPX or JSON');
  return (Array.isArray(json) ? { points: json } : Object(json)) as MatchRequest;
}

function describe({ text, fixes, confidence, notices }: Match): string[] {
  const matched = fixes.filter((fix) => fix !== null);
  const names = matched.map(({ name }) => name).filter(Boolean);
  const roads = names.filter((name, index) => name !== names[index - 1]);
  return [
    `${text.distance}, ${text.duration} at usual speeds`,
    `Matched ${count(matched.length)} of ${count(fixes.length)} points, with confidence ${confidence}`,
    ...roads.map((name) => `  ${name}`),
    ...notices.map(({ message }) => `Note: ${message}`),
    `Map data ${ATTRIBUTION}`,
  ];
}

export async function runMatch(
  path: string,
  tracePath: string,
  { json, geometry, ...flags }: QueryFlags,
): Promise<void> {
  const trace = readTrace(tracePath);
  // A flag overrides the file, but a flag's default must not.
  const given = { units: trace.units, ...flags, geometry: geometry === false ? false : undefined };
  const match = await withQuery(path, given, (router, options) => router.match({ ...trace, ...options }));
  if (json) printJson(match);
  else print(describe(match));
}
