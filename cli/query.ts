import type { QueryRequest } from '../engine/queries/requests.js';
import { setTypedOption } from '../engine/queries/typed-options.js';
import { openMap, type Router } from '../engine/router.js';
import type { Units } from '../engine/units.js';
import { readFeatures } from './json-file.js';
import { openOptionsFrom } from './open.js';

export type QueryFlags = Record<string, string | string[] | boolean | undefined>;
export type QueryOptions = QueryRequest & { units: Units };

function localeUnits(): Units {
  const { LC_ALL, LC_MEASUREMENT, LANG } = process.env;
  // Intl reads a POSIX system with no locale as American, so it is asked only where there are no such variables.
  const system = process.platform === 'win32' ? Intl.DateTimeFormat().resolvedOptions().locale : '';
  const locale = [LC_ALL, LC_MEASUREMENT, LANG].find(Boolean) ?? system;
  return /[-_](US|GB|LR|MM)\b/.test(locale) ? 'mi' : 'km';
}

function optionsFrom({ avoidAreas, tunnelCode, ...flags }: QueryFlags): QueryOptions {
  const options: Record<string, unknown> = { units: localeUnits() };
  if (Array.isArray(avoidAreas)) options.avoid = { areas: avoidAreas.flatMap(readFeatures) };
  for (const [name, value] of Object.entries(flags))
    if (value !== undefined) setTypedOption(options, name, String(value));
  if (typeof tunnelCode === 'string') setTypedOption(options, 'hazmat', tunnelCode.toUpperCase());
  return options as QueryOptions;
}

/** Opens the map for some work, and turns the flags into a request's options. The router judges those. */
export async function withQuery<Result>(
  map: string,
  { closures, config, ...flags }: QueryFlags,
  work: (router: Router, options: QueryOptions) => Result | Promise<Result>,
): Promise<Result> {
  const options = optionsFrom(flags);
  const router = openMap(
    map,
    openOptionsFrom({ closures: closures as string | undefined, config: config as string | undefined }),
  );
  try {
    return await work(router, options);
  } finally {
    router.close();
  }
}
