// Reads the values of CSV cells and GeoJSON properties. The closure's schema judges their ranges.
import { readKmh, readMeasure } from '../../measures.js';
import type { ClosureRequest } from '../schema.js';
import { readSchedule } from './schedule-text.js';
import { badValue, textOf } from './values.js';

const YES = ['true', 'yes', 'y', '1', 'x'];
const NO = ['false', 'no', 'n', '0'];

const lowerText = (value: unknown): string => textOf(value)?.toLowerCase().replace(/\s+/g, ' ') ?? '';

/** A spreadsheet's 1.23457E+08 has lost digits, and is refused. */
export function readWay(value: unknown): number {
  const digits = /^(?:way\/|w)?(\d{1,3}(?:[ ,.'’]\d{3})+|\d+)(?:[.,]00?)?$/.exec(lowerText(value))?.[1];
  if (!digits) throw badValue('way', value, 'Give one OSM way id, with all its digits.');
  return Number(digits.replace(/\D/g, ''));
}

export function readFlag(field: string, value: unknown): boolean {
  const word = lowerText(value);
  if (!YES.includes(word) && !NO.includes(word)) throw badValue(field, value, 'Give yes or no.');
  return YES.includes(word);
}

export function readDirection(value: unknown): ClosureRequest['direction'] {
  const word = lowerText(value);
  if (word === 'both' || word === 'forward' || word === 'backward') return word;
  throw badValue('direction', value, 'Give both, forward or backward.');
}

export function readVehicles(value: unknown): ClosureRequest['vehicles'] {
  const words = (Array.isArray(value) ? value : [value]).flatMap((item) => lowerText(item).split(/[ ,;|/]+/));
  if (words.join() === 'all') return undefined;
  return [...new Set(words.filter(Boolean).map((word) => word.replace(/s$/, '')))] as ClosureRequest['vehicles'];
}

export function readWindows(value: unknown): ClosureRequest['schedule'] {
  return typeof value === 'string' ? readSchedule(value) : (value as ClosureRequest['schedule']);
}

function withUnit(value: unknown, unit: string | undefined): string {
  const text = lowerText(value);
  return unit && /^[\d.,]+$/.test(text) ? `${text} ${unit}` : text;
}

export function readSpeed(value: unknown, unit?: string): number {
  const kmh = readKmh(withUnit(value, unit));
  if (kmh === undefined) throw badValue('speedKmh', value, 'Give km/h, or a speed with its unit such as 30 mph.');
  return kmh;
}

export function readLimit(dimension: 'height' | 'width' | 'weight', value: unknown, unit?: string): number {
  const text = withUnit(value, unit);
  // "7.500 kg" is seven and a half tonnes in much of Europe, and as many kilograms elsewhere.
  const limit = /^\d{1,3}\.\d{3} ?(kg|lbs?)$/.test(text) ? undefined : readMeasure(text, dimension);
  if (limit !== undefined) return limit;
  const advice = dimension === 'weight' ? 'tonnes, or a weight such as 7500 kg' : 'metres, or a length such as 8 ft';
  throw badValue(`The ${dimension} limit`, value, `Give a positive number of ${advice}.`);
}
