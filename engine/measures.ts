// Reads lengths, weights and speeds as people write them, in tags and in requests.
import type { Dimension } from './map/facts.js';
import { METERS_PER_MILE } from './units.js';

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
  mm: 0.001,
  feet: METERS_PER_FOOT,
  in: METERS_PER_FOOT / 12,
  inches: METERS_PER_FOOT / 12,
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
  pounds: TONNES_PER_POUND,
  st: 2000 * TONNES_PER_POUND,
  lt: 2240 * TONNES_PER_POUND,
});
const SPEED_UNITS = unitTable({ '': 1, 'km/h': 1, kmh: 1, kph: 1, mph: METERS_PER_MILE / 1000, knots: 1.852 });

/** Above these, a number is in some unit that the mapper left out. */
export const MOST_PLAUSIBLE: Record<Dimension, number> = {
  height: 100,
  width: 100,
  length: 200,
  weight: 500,
  weightRating: 500,
  axleLoad: 200,
};

const decimal = (text: string): number => Number(text.replace(',', '.'));

function inUnit(text: string, units: UnitTable): number | undefined {
  // "8,000 lbs" and "7.500 kg" have a thousands separator, where "3,5" has a decimal comma.
  const match = MEASURE.exec(text.replace(/^(\d{1,3})[,. '](\d{3} ?(?:kg|lbs?|pounds|mm))$/, '$1$2'));
  const unit = match ? units.get(match[2]) : undefined;
  return match && unit ? decimal(match[1]) * unit : undefined;
}

export const isLength = (dimension: Dimension): boolean => ['height', 'width', 'length'].includes(dimension);

/** Metres or tonnes, from lower-case text. */
export function readMeasure(text: string, dimension: Dimension): number | undefined {
  const feet = isLength(dimension) ? FEET_AND_INCHES.exec(text) : null;
  const value = feet
    ? (decimal(feet[1]) + decimal(feet[2] || '0') / 12) * METERS_PER_FOOT
    : inUnit(text, isLength(dimension) ? LENGTH_UNITS : WEIGHT_UNITS);
  return value && value <= MOST_PLAUSIBLE[dimension] ? value : undefined;
}

/** km/h, from lower-case text. */
export function readKmh(text: string): number | undefined {
  return inUnit(text, SPEED_UNITS);
}
