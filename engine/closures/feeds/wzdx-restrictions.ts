// Finds the restrictions of a WZDx road event that bind all its traffic.
import { readLimit } from './field-values.js';
import { badValue, isAbsent, type JsonObject, listOf, numberOf, objectOf, textOf } from './values.js';

const NOT_FOR_TRAFFIC = ['sidewalk', 'bike-lane', 'parking', 'median'];
const LIMIT_TYPES = {
  height: ['reduced-height'],
  width: ['reduced-width'],
  weight: ['reduced-weight', 'gross-weight-limit'],
};
const INCHES_PER_FOOT = 12;
/** WZDx's tons are those of the United States. */
const UNITS = new Map([
  ['feet', 'ft'],
  ['inches', 'ft'],
  ['centimeters', 'cm'],
  ['pounds', 'lb'],
  ['tons', 'st'],
  ['kilograms', 'kg'],
]);
const APPLIED = ['local-access-only', 'no-trucks'];
const NO_BAR_TO_TRAVEL = ['no-passing', 'no-parking'];

type Dimension = keyof typeof LIMIT_TYPES;

export interface Restrictions {
  limits: { maxHeight?: number; maxWidth?: number; maxWeight?: number };
  isLocalOnly: boolean;
  barsTrucks: boolean;
  /** The types of those that a closure cannot express, or that come with no value. */
  unapplied: string[];
}

export function drivableLanes(event: JsonObject): JsonObject[] {
  return listOf(event.lanes)
    .map(objectOf)
    .filter(({ type }) => !NOT_FOR_TRAFFIC.includes(textOf(type) ?? ''));
}

/** An open shoulder or exit is no way past a limit on the general lanes, and matters only when those are closed. */
function openThroughLanes(event: JsonObject): JsonObject[] {
  const open = drivableLanes(event).filter(({ status }) => status !== 'closed');
  const general = open.filter(({ type }) => type === 'general');
  return general.length > 0 ? general : open;
}

function restrictionsIn({ restrictions }: JsonObject): JsonObject[] {
  if (isAbsent(restrictions)) return [];
  const list = listOf(restrictions).map(objectOf);
  if (list.length > 0 && list.every(({ type }) => textOf(type))) return list;
  throw badValue('restrictions', restrictions, 'Give a list of objects, each with a "type".');
}

function amountOf({ value, unit }: JsonObject, dimension: Dimension): number {
  const symbol = UNITS.get(textOf(unit) ?? '');
  if (!symbol)
    throw badValue(`The unit of the ${dimension} limit`, unit, `Give one of: ${[...UNITS.keys()].join(', ')}.`);
  const amount = numberOf(`The ${dimension} limit`, value) / (unit === 'inches' ? INCHES_PER_FOOT : 1);
  return readLimit(dimension, `${amount} ${symbol}`);
}

function tightest(restrictions: JsonObject[], dimension: Dimension): number {
  return restrictions
    .filter(({ type, value }) => LIMIT_TYPES[dimension].includes(textOf(type) ?? '') && !isAbsent(value))
    .reduce((least, restriction) => Math.min(least, amountOf(restriction, dimension)), Infinity);
}

export function restrictionsOf(event: JsonObject): Restrictions {
  const ofRoad = restrictionsIn(event);
  const ofLanes = openThroughLanes(event).map(restrictionsIn);
  const isOnEveryLane = ({ type }: JsonObject): boolean =>
    ofLanes.every((lane) => lane.some((other) => other.type === type));
  const binding = [...ofRoad, ...(ofLanes.at(0)?.filter(isOnEveryLane) ?? [])];
  const limit = (dimension: Dimension): number | undefined => {
    // A vehicle takes the lane that suits it best.
    const ofBestLane = ofLanes.reduce((most, lane) => Math.max(most, tightest(lane, dimension)), 0) || Infinity;
    const least = Math.min(tightest(ofRoad, dimension), ofBestLane);
    return least === Infinity ? undefined : least;
  };
  const unapplied = binding.flatMap(({ type, value }) => {
    const name = textOf(type) ?? '';
    if (Object.values(LIMIT_TYPES).flat().includes(name)) return isAbsent(value) ? `${name} with no value` : [];
    return APPLIED.includes(name) || NO_BAR_TO_TRAVEL.includes(name) ? [] : name;
  });
  return {
    limits: { maxHeight: limit('height'), maxWidth: limit('width'), maxWeight: limit('weight') },
    isLocalOnly: binding.some(({ type }) => type === 'local-access-only'),
    barsTrucks: binding.some(({ type }) => type === 'no-trucks'),
    unapplied: [...new Set(unapplied)],
  };
}
