import { closest, distance } from 'fastest-levenshtein';
import type { z } from 'zod';
import { messageOf, MilepostError } from '../errors.js';

const LONGEST_QUOTE = 60;

export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

/** Of two fields that are equally near, the one that is not among those `given` is the likelier. */
export function unknownField(name: string, known: readonly string[], given: object = {}): string {
  const typed = name.slice(0, LONGEST_QUOTE);
  const isPrefix = (field: string): boolean => typed.startsWith(field) || (typed.length > 2 && field.startsWith(typed));
  const absentFirst = known.toSorted((a, b) => Number(a in given) - Number(b in given));
  const nearest = known.find(isPrefix) ?? closest(typed, absentFirst);
  const isLikely = isPrefix(nearest) || distance(typed, nearest) <= Math.max(2, nearest.length / 3);
  return `Unknown field ${quote(name)}. ${isLikely ? `Did you mean "${nearest}"?` : `Use one of: ${known.join(', ')}.`}`;
}

function pathText(path: readonly PropertyKey[]): string {
  return path
    .map((key, depth) => (typeof key === 'number' ? `[${key}]` : `${depth ? '.' : ''}${String(key)}`))
    .join('');
}

export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const { issues } = result.error;
  // A misspelt field also shows as a missing one, and the spelling is the cause.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const field = pathText(issue.path);
  const isTooMany = issue.code === 'too_big' && issue.origin === 'array';
  throw new MilepostError(
    isTooMany ? 'too_large' : 'invalid_request',
    field ? `${field}: ${issue.message}` : issue.message,
  );
}

export function parseRequest(json: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(json));
  } catch (error) {
    throw new MilepostError('invalid_request', `The body cannot be read as JSON: ${messageOf(error)}.`);
  }
}

/** Gives a request that names no language this one. */
export function withLanguage(request: unknown, language: string | undefined): unknown {
  const isObject = typeof request === 'object' && request !== null && !Array.isArray(request);
  return language !== undefined && isObject ? { language, ...request } : request;
}
