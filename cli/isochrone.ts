import { stopsFrom } from './points.js';
import { printError, printJson } from './print.js';
import { type QueryFlags, withQuery } from './query.js';

export async function runIsochrone(path: string, words: string[], flags: QueryFlags): Promise<void> {
  const { heading, ...queryFlags } = flags;
  const points = stopsFrom(words, { heading });
  if (points.length !== 1) throw new Error('Give one point.');
  const isochrone = await withQuery(path, queryFlags, (router, options) =>
    router.isochrone({ ...options, point: points[0] }),
  );
  for (const { message } of isochrone.notices) printError(`Note: ${message}`);
  printJson(isochrone);
}
