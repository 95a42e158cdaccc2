import { ATTRIBUTION } from '../engine/map/format.js';
import type { Route, VehicleUsed } from '../engine/queries/responses.js';
import { distanceText, durationText, metersIn } from '../engine/units.js';
import { stopsFrom } from './points.js';
import { count, print, printJson } from './print.js';
import { type QueryFlags, withQuery } from './query.js';

function vehicleText({ type, height, width, length, weight, hazmat }: VehicleUsed): string {
  const sizes = Object.entries({ 'm high': height, 'm wide': width, 'm long': length, t: weight });
  const parts = sizes.map(([unit, value]) => `${Number(value.toFixed(2))} ${unit}`);
  return `For a ${type}: ${parts.join(', ')}${hazmat ? ', with a hazardous load' : ''}`;
}

function describe(route: Route): string[] {
  const { text, units, points, legs, notices, stats, vehicle, alternatives = [] } = route;
  const length = (distance: number): string => distanceText(metersIn(distance, units), units);
  const stops = points.flatMap(({ name, lat, lon, arriveAt }, index) => {
    const stop = `  ${index + 1}. ${name || 'Unnamed road'} (${lat},${lon})${arriveAt ? `, at ${arriveAt.slice(11, 16)}` : ''}`;
    const leg = legs.length > 1 ? legs.at(index) : undefined;
    const steps = (legs.at(index)?.steps ?? []).map(
      ({ instruction, distance, text }) => `       ${instruction}${distance > 0 ? ` (${text.distance})` : ''}`,
    );
    return [stop, ...(leg ? [`       ${length(leg.distance)}, ${durationText(leg.duration)}`] : []), ...steps];
  });
  const kinds = { 'toll road': route.tollDistance, ferry: route.ferryDistance, motorway: route.motorwayDistance };
  const shares = Object.entries(kinds).flatMap(([kind, distance]) =>
    distance > 0 ? `${length(distance)} of ${kind}` : [],
  );
  return [
    `${text.distance}, ${text.duration}`,
    ...stops,
    ...(shares.length > 0 ? [`With ${shares.join(', ')}`] : []),
    ...(vehicle ? [vehicleText(vehicle)] : []),
    ...notices.map(({ message }) => `Note: ${message}`),
    ...alternatives.flatMap((other, index) => [
      `Alternative ${index + 1}`,
      ...describe(other)
        .slice(0, -1)
        .map((line) => `  ${line}`),
    ]),
    ...(stats ? [`${stats.algorithm} settled ${count(stats.settled)} vertices`] : []),
    `Map data ${ATTRIBUTION}`,
  ];
}

export async function runRoute(path: string, words: string[], flags: QueryFlags): Promise<void> {
  const { json, heading, headingRange, radiusMeters, kerbside, stopSeconds, ...queryFlags } = flags;
  const points = stopsFrom(words, { heading, headingRange, radiusMeters, kerbside, stopSeconds });
  const route = await withQuery(path, queryFlags, (router, options) => router.route({ ...options, points }));
  if (json) printJson(route);
  else print(describe(route));
}
