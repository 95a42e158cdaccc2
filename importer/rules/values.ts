// Reads the values of tags: lists, measures, speeds and durations.
import { limitsIn } from '../../engine/cost/country-limits.js';
import type { Dimension, Limit, SpeedLimit } from '../../engine/map/facts.js';
import { METERS_PER_MILE } from '../../engine/units.js';

const NUMBER = String.raw`\d+(?:[.,]\d+)?`;
const MEASURE = new RegExp(String.raw`^(${NUMBER}) ?([a-z/]*)$`);
const FEET_AND_INCHES = new RegExp(String.raw`^(${NUMBER}) ?(?:['′’]|ft) ?(?:(${NUMBER}) ?(?:["″”]|''|in)?)?$`);

const METERS_PER_FOOT = 0.3048;
const TONNES_PER_POUND = 0.00045359237;

type UnitTable = ReadonlyMap<string, number>;
const unitTable = (units: Record<string, number>): UnitTable => new Map(Object.entries(units));
const LENGTH_UNITS = unitTable({
  '': 1,
  m: 1,
  meter: 1,
  metre: 1,
  meters: 1,
  metres: 1,
  cm: 0.01,
  feet: METERS_PER_FOOT,
});
const WEIGHT_UNITS = unitTable({
  '': 1,
  t: 1,
  ton: 1,
  tons: 1,
  tonne: 1,
  tonnes: 1,
  kg: 0.001,
  lb: TONNES_PER_POUND,
  lbs: TONNES_PER_POUND,
  st: 2000 * TONNES_PER_POUND,
  lt: 2240 * TONNES_PER_POUND,
});
const SPEED_UNITS = unitTable({ '': 1, 'km/h': 1, kmh: 1, kph: 1, mph: METERS_PER_MILE / 1000, knots: 1.852 });

/** Above these, a number is in some unit that the mapper left out. */
const MOST_PLAUSIBLE: Record<Dimension, number> = {
  height: 100,
  width: 100,
  length: 200,
  weight: 500,
  weightRating: 500,
  axleLoad: 200,
};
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

const decimal = (text: string): number => Number(text.replace(',', '.'));

function inUnit(text: string, units: UnitTable): number | undefined {
  // "8,000 lbs" has a thousands separator, where "3,5" has a decimal comma.
  const match = MEASURE.exec(text.replace(/,(\d{3} ?(?:kg|lbs?))$/, '$1'));
  const unit = match ? units.get(match[2]) : undefined;
  return match && unit ? decimal(match[1]) * unit : undefined;
}

/** Metres or tonnes, from lower-case text. */
export function readMeasure(text: string, dimension: Dimension): number | undefined {
  const isLength = dimension === 'height' || dimension === 'width' || dimension === 'length';
  const feet = isLength ? FEET_AND_INCHES.exec(text) : null;
  const value = feet
    ? (decimal(feet[1]) + decimal(feet[2] || '0') / 12) * METERS_PER_FOOT
    : inUnit(text, isLength ? LENGTH_UNITS : WEIGHT_UNITS);
  return value && value <= MOST_PLAUSIBLE[dimension] ? value : undefined;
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
    const kmh = text === 'walk' ? WALKING_KMH : inUnit(text, SPEED_UNITS);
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
