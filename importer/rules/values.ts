// Reads the values of tags: lists, limits, speeds and durations.
import { limitsIn } from '../../engine/cost/country-limits.js';
import type { Dimension, Limit, SpeedLimit } from '../../engine/map/facts.js';
import { readKmh, readMeasure } from '../../engine/measures.js';

const MOST_PLAUSIBLE_KMH = 200;
const NO_LIMIT = ['none', 'default', 'no', 'no_sign', 'no_indications', 'unsigned'];
const WALKING_KMH = 7;

/** The items of a `;` list, in lower case. */
export function items(value: string | undefined): string[] {
  if (value === undefined) return [];
  return value
    .toLowerCase()
    .split(';')
    .map((item) => item.trim())
    .filter(Boolean);
}

/** Of several limits, the lowest. */
export function readLimit(value: string, dimension: Dimension): Limit['value'] {
  const texts = items(value).filter((item) => !NO_LIMIT.includes(item));
  if (texts.length === 0) return 'none';
  const measures = texts.flatMap((text) => readMeasure(text, dimension) ?? []);
  return measures.length > 0 ? Math.min(...measures) : 'unknown';
}

/** A zone such as `DE:urban`, `BE-VLG:rural`, `GB:nsl_single` or `DE:zone:30`. */
function readZone(text: string): SpeedLimit | undefined {
  const match = /^([a-z]{2})(?:-[a-z]+)?:(.+)$/.exec(text);
  if (!match) return undefined;
  const country = match[1] === 'uk' ? 'GB' : match[1].toUpperCase();
  const zone = match[2];
  const signed = /^(?:zone:?)?(\d+)$/.exec(zone);
  if (signed) return readSpeed(country === 'GB' ? `${signed[1]} mph` : signed[1]);
  const limits = limitsIn(country);
  if (zone === 'urban' || zone === 'nsl_restricted') return limits.urban;
  if (zone === 'rural' || zone === 'nsl_single') return limits.rural;
  if (zone === 'motorway' || zone === 'nsl_dual') return limits.motorway;
  if (zone === 'living_street' || zone === 'walk') return WALKING_KMH;
  return zone === 'bicycle_road' ? 30 : undefined;
}

export function readSpeed(value: string): SpeedLimit | undefined {
  const speeds = items(value).flatMap((text) => {
    if (text === 'none') return text;
    const kmh = text === 'walk' ? WALKING_KMH : readKmh(text);
    return kmh && kmh <= MOST_PLAUSIBLE_KMH ? kmh : (readZone(text) ?? []);
  });
  const numbers = speeds.filter((speed) => typeof speed === 'number');
  return numbers.length > 0 ? Math.min(...numbers) : speeds.at(0);
}

/** Reads `mm`, `hh:mm`, `hh:mm:ss`, `1h 30min` and ISO 8601's `PT1H30M`. */
export function readDurationSeconds(value: string): number | undefined {
  const text = value.trim().toUpperCase();
  const match =
    /^()(?:(\d+(?:\.\d+)?) ?H(?:OURS?|RS?)? ?)?(?:(\d+(?:\.\d+)?) ?(?:M|MINS?|MINUTES?)?)?()$/.exec(text) ??
    /^()(\d+):(\d\d?)(?::(\d\d?))?$/.exec(text) ??
    /^P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?$/.exec(text);
  if (!match) return undefined;
  const [days, hours, minutes, seconds] = match.slice(1).map((part) => Number(part || 0));
  return ((days * 24 + hours) * 60 + minutes) * 60 + seconds || undefined;
}
