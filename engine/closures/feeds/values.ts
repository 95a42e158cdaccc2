// Reads single values whose type a feed does not guarantee.
import { valueFromText } from '../../queries/typed-text.js';
import { quote } from '../../queries/validate.js';
import { invalid } from './records.js';

const LONGEST_REASON = 500;

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function objectOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function isAbsent(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '');
}

/** Undefined for anything blank, and for lists and objects. */
export function textOf(value: unknown): string | undefined {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return (typeof value === 'string' && value.trim()) || undefined;
}

export function badValue(field: string, value: unknown, advice: string): Error {
  const text = textOf(value);
  const fault = isAbsent(value) ? 'is missing' : `${text === undefined ? '' : `${quote(text)} `}cannot be read`;
  return invalid(`${field} ${fault}. ${advice}`);
}

/** A comma is a decimal one: coordinates and headings never reach a thousand. */
export function numberOf(field: string, value: unknown): number {
  const number = valueFromText(textOf(value)?.replace(',', '.').replace('−', '-') ?? '');
  if (typeof number !== 'number') throw badValue(field, value, 'Give a number.');
  return number;
}

/** A long description is no cause to refuse a closure, so it is cut. */
export function reasonOf(value: unknown): string | undefined {
  const text = textOf(textOf(value)?.replace(/[\s\p{Cc}]+/gu, ' '));
  return text && text.length > LONGEST_REASON ? `${text.slice(0, LONGEST_REASON)}…` : text;
}
