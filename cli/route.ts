import type { RouteRequest } from '../engine/queries/requests.js';
import type { Route } from '../engine/queries/responses.js';
import { routeOptionFromText } from '../engine/queries/typed-text.js';
import { openMap } from '../engine/router.js';
import { distanceText, durationText, metersIn, type Units } from '../engine/units.js';
import { pointsFrom } from './points.js';
import { count, print, printJson } from './print.js';

export type RouteFlags = Record<string, string | boolean>;

function localeUnits(): Units {
  const { LC_ALL, LC_MEASUREMENT, LANG } = process.env;
  // Intl reads a POSIX system with no locale as American, so it is asked only where there are no such variables.
  const system = process.platform === 'win32' ? Intl.DateTimeFormat().resolvedOptions().locale : '';
  const locale = [LC_ALL, LC_MEASUREMENT, LANG].find(Boolean) ?? system;
  return /[-_](US|GB|LR|MM)\b/.test(locale) ? 'mi' : 'km';
}

function describe({ text, units, points, legs, notices, stats, attribution }: Route): string[] {
  const stops = points.flatMap(({ name, lat, lon }, index) => {
    const stop = `  ${index + 1}. ${name || 'Unnamed road'} (${lat},${lon})`;
    const leg = legs.length > 1 ? legs.at(index) : undefined;
    return leg
      ? [stop, `       ${distanceText(metersIn(leg.distance, units), units)}, ${durationText(leg.duration)}`]
      : stop;
  });
  return [
    `${text.distance}, ${text.duration}`,
    ...stops,
    ...notices.map(({ message }) => `Note: ${message}`),
    ...(stats ? [`${stats.algorithm} settled ${count(stats.settled)} vertices`] : []),
    `Map data ${attribution}`,
  ];
}

export function runRoute(path: string, words: string[], { json, closures, ...flags }: RouteFlags): void {
  const request: Record<string, unknown> = { points: pointsFrom(words), units: localeUnits() };
  for (const [name, value] of Object.entries(flags)) request[name] = routeOptionFromText(name, String(value));

  const router = openMap(path, { closures: closures as string | undefined });
  try {
    const route = router.route(request as RouteRequest);
    if (json) printJson(route);
    else print(describe(route));
  } finally {
    router.close();
  }
}
