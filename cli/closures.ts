import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Closures } from '../engine/closures/api.js';
import { readSchedule } from '../engine/closures/feeds/schedule-text.js';
import type { Closure } from '../engine/closures/record.js';
import type { ClosureRequest } from '../engine/closures/schema.js';
import { ATTRIBUTION } from '../engine/map/format.js';
import { numbersFromText, pointFromText, valueFromText } from '../engine/queries/typed-text.js';
import { openMap } from '../engine/router.js';
import { readFeatures } from './json-file.js';
import { pointsFrom } from './points.js';
import { count, print, printJson } from './print.js';

export type ClosureFlags = Record<string, string | undefined> & { json?: boolean; localAccess?: boolean };

const MOST_NAMES = 3;

async function withClosures(
  mapOrFolder: string,
  path: string | undefined,
  work: (closures: Closures) => unknown,
): Promise<void> {
  const router = openMap(mapOrFolder, { closures: path });
  try {
    await work(router.closures);
  } finally {
    router.close();
  }
}

function describe(closure: Closure): string {
  const {
    id,
    state,
    match,
    roads,
    from,
    until,
    reason,
    speedKmh,
    maxHeight,
    maxWidth,
    maxWeight,
    localAccess,
    vehicles,
  } = closure;
  const names = [...new Set(roads.features.map(({ properties }) => properties.name || `way ${properties.way}`))];
  const limits = Object.entries({ 'km/h': speedKmh, 'm high': maxHeight, 'm wide': maxWidth, t: maxWeight }).flatMap(
    ([unit, value]) => (value ? `at most ${Number(value.toFixed(2))} ${unit}` : []),
  );
  const terms = [
    [...limits, ...(localAccess ? ['local access only'] : [])].join(', ') || 'closed',
    roads.features[0].properties.direction === 'forward' && 'one way',
    vehicles && `to ${vehicles.join(', ')}`,
    from && `from ${from}`,
    until && `until ${until}`,
    closure.schedule && 'on a schedule',
  ];
  const place =
    names.slice(0, MOST_NAMES).join(', ') + (names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : '');
  const fit = { full: '', partial: ', partly matched', none: ', unmatched' }[match];
  return `${id}  ${state}${fit}  ${place}: ${terms.filter(Boolean).join(' ')}${reason ? ` (${reason})` : ''}`;
}

function readGeometry(path: string): unknown {
  const features = readFeatures(path);
  if (features.length !== 1)
    throw new Error(`${path} has ${features.length} features. Give one, or use "closures import".`);
  return (Object(features[0]) as { geometry?: unknown }).geometry ?? features[0];
}

function requestFrom(
  words: string[],
  { point, geometry, polygon, schedule, vehicles, reason, ...flags }: ClosureFlags,
): ClosureRequest {
  const request: Record<string, unknown> = { reason, vehicles: vehicles?.toLowerCase().split(/\s*,\s*/) };
  for (const [name, value] of Object.entries(flags)) request[name] = valueFromText(String(value));
  const points = pointsFrom(words);
  const coordinates = points.map(({ lat, lon }) => [lon, lat]);
  if (point) request.point = pointFromText('--point', point);
  if (schedule) request.schedule = readSchedule(schedule);
  if (points.length > 0 && (point ?? geometry)) throw new Error('Give points, or --point, or --geometry, not several.');
  if (geometry) request.geometry = readGeometry(geometry);
  else if (polygon) request.geometry = { type: 'Polygon', coordinates: [[...coordinates, ...coordinates.slice(0, 1)]] };
  else if (points.length > 1) request.geometry = { type: 'LineString', coordinates };
  else if (points.length === 1) request.point = points[0];
  return request;
}

export function runAdd(
  map: string,
  words: string[],
  { closures: path, json, id, ...flags }: ClosureFlags,
): Promise<void> {
  const request = requestFrom(words, flags);
  return withClosures(map, path, async (closures) => {
    const closure = id === undefined ? await closures.add(request) : (await closures.put(id, request)).closure;
    if (json) printJson({ ...closure, attribution: ATTRIBUTION });
    else print([describe(closure)]);
  });
}

export function runList(map: string, { closures: path, json, bbox, ...filter }: ClosureFlags): Promise<void> {
  return withClosures(map, path, (closures) => {
    const list = closures.list({ ...filter, bbox: bbox === undefined ? undefined : (numbersFromText(bbox) as never) });
    if (json) printJson({ closures: list, attribution: ATTRIBUTION });
    else print(list.length > 0 ? [...list.map(describe), `Map data ${ATTRIBUTION}`] : ['No closures.']);
  });
}

export function runRemove(map: string, ids: string[], flags: ClosureFlags): Promise<void> {
  return withClosures(map, flags.closures, async (closures) => {
    const found = [...new Set(ids)].map((id) => closures.get(id));
    for (const { id } of found) await closures.remove(id);
    print(found.map(({ id }) => `Removed ${id}`));
  });
}

export function runImportFeed(
  map: string,
  file: string,
  { closures: path, json, source }: ClosureFlags,
): Promise<void> {
  const content = readFileSync(file);
  const name =
    source ??
    basename(file)
      .replace(/[^\p{L}\p{M}\p{N} ._-]/gu, '_')
      .slice(-60);
  return withClosures(map, path, async (closures) => {
    const report = await closures.import(content, { source: name });
    const { applied, created, updated, deleted, notApplied } = report;
    if (json) printJson(report);
    else {
      print([
        `Source ${name} has ${count(applied.length)} closures: ${count(created)} new, ${count(updated)} changed, ${count(deleted)} removed.`,
        ...notApplied.map(({ where, id, reason }) => `Not applied, ${where}${id ? ` (${id})` : ''}: ${reason}`),
      ]);
    }
  });
}
