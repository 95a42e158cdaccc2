// The parts that request schemas are made of, each with an error that says what to give.
import { z } from 'zod';
import type { Dimension } from '../map/facts.js';
import { isLength, MOST_PLAUSIBLE, readMeasure } from '../measures.js';
import { unknownField } from './validate.js';

export function fields<Shape extends z.ZodRawShape>(
  shape: Shape,
  expected: string,
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? unknownField(issue.keys[0], Object.keys(shape), issue.input)
        : `Give ${expected}.`,
  });
}

export function between(least: number, most: number): z.ZodNumber {
  const error = `Give a number from ${least} to ${most}.`;
  return z.number({ error }).min(least, { error }).max(most, { error });
}

export function oneOf<const Values extends readonly string[]>(
  values: Values,
): z.ZodEnum<z.util.ToEnum<Values[number]>> {
  return z.enum(values, { error: `Give one of: ${values.join(', ')}.` });
}

/** The count is checked first, so that a huge list is refused without being read. */
export function limitedList<Output, Input>(
  item: z.ZodType<Output, Input>,
  least: number,
  most: number,
  noun: string,
): z.ZodType<Output[], Input[]> {
  return z
    .array(z.custom<Input>(), { error: `Give a list of ${noun}.` })
    .min(least, { error: least === 1 ? 'Give at least one.' : `Give at least ${least} ${noun}.` })
    .max(most, { error: `Give at most ${most} ${noun}.` })
    .pipe(z.array(item));
}

/** One item, or a list of them. */
export function oneOrMore<Output, Input>(
  item: z.ZodType<Output, Input>,
  most: number,
  noun: string,
): z.ZodType<Output[], Input | Input[]> {
  return z
    .custom<Input | Input[]>()
    .transform((given) => (Array.isArray(given) ? given : [given]))
    .pipe(limitedList(item, 1, most, noun));
}

export function callback<Event>(): z.ZodCustom<(event: Event) => void, (event: Event) => void> {
  return z.custom<(event: Event) => void>((value) => typeof value === 'function', 'Give a function.');
}

/** A bare number, or text with its unit. */
export function withUnit(
  read: (text: string) => number | undefined,
  error: string,
): z.ZodType<number, number | string> {
  return z
    .union([z.number(), z.string().max(50)], { error })
    .transform((value) => read(String(value).trim().toLowerCase()))
    .pipe(z.number({ error }));
}

export function measure(dimension: Dimension): z.ZodType<number, number | string> {
  const [unit, example] = isLength(dimension) ? ['metres', `"12'6\\""`] : ['tonnes', '"7500 kg" or "8000 lb"'];
  const error = `Give a positive number of ${unit}, up to ${MOST_PLAUSIBLE[dimension]}, or text with its unit such as ${example}.`;
  return withUnit((text) => readMeasure(text, dimension), error);
}

export const filePath = z.string({ error: 'Give the path of a file, as a string.' }).min(1);
export const fileContent = z.custom<Uint8Array | string>(
  (value) => typeof value === 'string' || value instanceof Uint8Array,
  "Give the file's content, as text or bytes.",
);
export const flag = z.boolean({ error: 'Give true or false.' });
export const point = fields(
  { lat: between(-90, 90), lon: between(-180, 180) },
  'a point such as {"lat": 60.17, "lon": 24.94}',
);

const timeError = 'Give an ISO 8601 time such as 2027-03-01T07:30 or 2027-03-01T07:30:00+01:00.';
/** Only the form. A time with no offset cannot be read until its place is known. */
export const time = z
  .string({ error: timeError })
  .regex(/^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d([.,]\d{1,9})?)?(Z|[+ -]\d\d(:?\d\d)?)?)?$/i, { error: timeError });
