import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MapFile } from '../../engine/map/map-file.js';
import { readDocument } from '../../engine/map/document.js';
import { importMap, openMap } from '../../index.js';
import { routeOrCode } from './draw.js';
import { scratchFolder } from './scratch.js';

/** Imports the contents of files together. Their names say nothing of their formats. */
export async function importFiles(contents, options = {}) {
  const folder = scratchFolder();
  const paths = contents.map((content, index) => {
    writeFileSync(join(folder, `part${index}`), content);
    return join(folder, `part${index}`);
  });
  const report = await importMap(paths, { out: join(folder, 'map.db'), ...options });
  const router = openMap(report.path);
  const route = (...points) =>
    routeOrCode(router, { points: points.map(({ lat, lon }) => ({ lat, lon })), departAt: '2027-03-01T12:00' });
  return { report, router, route, facts: () => readDocument(new MapFile(report.path)) };
}

export const refusalOf = (contents, options) =>
  importFiles(contents, options).then(
    () => 'a map',
    (error) => `${error.code}: ${error.message}`,
  );

/** Nodes 1, 2, ... in a row, about 70 m apart unless `step` says otherwise. */
export const row = (count, { lat = 50, lon = 9, step = 0.001, firstId = 1 } = {}) =>
  Array.from({ length: count }, (_, at) => ({ id: firstId + at, lat, lon: Number((lon + at * step).toFixed(7)) }));

export const street = (id, refs, more = {}) => ({ id, refs, ...more, tags: { highway: 'residential', ...more.tags } });
