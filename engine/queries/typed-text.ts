// Reads what people type in a query string or a terminal. The request schemas judge the values.
import { MilepostError } from '../errors.js';
import type { Point } from './requests.js';
import { quote } from './validate.js';

const DECIMAL = String.raw`[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?`;
const NUMBER = new RegExp(`^${DECIMAL}$`, 'i');
const POINT = new RegExp(String.raw`^(${DECIMAL})\s*,\s*(${DECIMAL})$`, 'i');

export function pointFromText(field: string, text: string | undefined): Point {
  const match = POINT.exec(text?.trim().replaceAll('−', '-') ?? '');
  const point = match && { lat: Number(match[1]), lon: Number(match[2]) };
  if (point && Math.abs(point.lat) <= 90 && Math.abs(point.lon) <= 180) return point;
  const fault = text === undefined ? 'is missing' : `${quote(text)} is not a point`;
  const advice = point
    ? 'Latitude comes first, from -90 to 90; longitude is from -180 to 180.'
    : 'Give lat,lon such as 60.17,24.94.';
  throw new MilepostError('invalid_request', `${field} ${fault}. ${advice}`);
}

/** A list with commas. An item that is no number stays text, for the schema to refuse. */
export function numbersFromText(text: string): unknown[] {
  return text.trim() ? text.split(',').map((item) => valueFromText(item.trim())) : [];
}

export function valueFromText(text: string): string | number | boolean {
  if (text === 'true' || text === 'false') return text === 'true';
  return NUMBER.test(text) ? Number(text) : text;
}
