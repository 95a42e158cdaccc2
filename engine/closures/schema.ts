import { z } from 'zod';
import { VEHICLE_TYPES } from '../map/facts.js';
import { between, fields, flag, limitedList, measure, oneOf, point, time } from '../queries/fields.js';
import { lineOrPolygon } from '../queries/geojson.js';

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;
const MAX_REASON_LENGTH = 2000;
const MAX_WINDOWS = 50;

const clockError = 'Give a time of day such as "22:00".';
const clock = z.string({ error: clockError }).regex(/^(([01]?\d|2[0-3]):[0-5]\d|24:00)$/, { error: clockError });

/** An `until` that is not after `from` is on the next day. */
const window = fields(
  {
    days: limitedList(oneOf(WEEKDAYS), 1, 7, 'days').optional(),
    from: clock.refine((text) => text !== '24:00', { error: 'Give 00:00 for the start of a day.' }).default('00:00'),
    until: clock.default('24:00'),
  },
  'an object such as {"days": ["mon"], "from": "22:00", "until": "05:00"}',
);

export const closureRequest = fields(
  {
    way: z.int({ error: 'Give an OSM way id.' }).optional(),
    point: point.optional(),
    geometry: lineOrPolygon.optional(),
    direction: oneOf(['both', 'forward', 'backward']).optional(),
    heading: between(0, 360).optional(),
    from: time.optional(),
    until: time.optional(),
    schedule: limitedList(window, 1, MAX_WINDOWS, 'windows').optional(),
    vehicles: limitedList(oneOf(VEHICLE_TYPES), 1, VEHICLE_TYPES.length, 'vehicles').optional(),
    reason: z
      .string({ error: 'Give text.' })
      .max(MAX_REASON_LENGTH, { error: `Give at most ${MAX_REASON_LENGTH} characters.` })
      .optional(),
    speedKmh: between(1, 300).optional(),
    maxHeight: measure('height').optional(),
    maxWidth: measure('width').optional(),
    maxWeight: measure('weight').optional(),
    localAccess: flag.optional(),
  },
  'an object with "way", "point" or "geometry"',
)
  .refine(
    (closure) => [closure.way, closure.point, closure.geometry].filter((place) => place !== undefined).length === 1,
    {
      error: 'Give exactly one of "way", "point" and "geometry".',
    },
  )
  .refine(({ heading, point }) => heading === undefined || point, {
    path: ['heading'],
    error: 'Only a point takes a heading.',
  })
  .refine(
    ({ direction = 'both', point, geometry }) => direction === 'both' || !(point ?? geometry?.type.endsWith('Polygon')),
    {
      path: ['direction'],
      error: 'Only a way or a line has a direction. A point takes a heading, and a polygon shuts both directions.',
    },
  );

const idError = 'Give 1 to 200 characters of text, other than "events" and "import".';
export const closureId = z
  .string({ error: idError })
  .regex(/^(?!(events|import|\.\.?)$)\P{Cc}{1,200}$/iu, { error: idError });

export const listRequest = fields(
  {
    bbox: z
      .tuple([between(-180, 180), between(-90, 90), between(-180, 180), between(-90, 90)], {
        error: 'Give west, south, east and north.',
      })
      .refine(([west, south, east, north]) => west <= east && south <= north, {
        error: 'Give west, south, east and north, in that order.',
      })
      .optional(),
    at: time.optional(),
    from: time.optional(),
    until: time.optional(),
    source: z.string({ error: 'Give text.' }).optional(),
  },
  'an object',
).refine(({ at, from, until }) => at === undefined || (from ?? until) === undefined, {
  error: 'Give "at", or "from" and "until", not both.',
});

const wholeNumber = z.int({ error: 'Give a whole number, 0 or more.' }).min(0);
export const changesRequest = z.object({ revision: wholeNumber, limit: wholeNumber.optional() });

export type ClosureRequest = z.input<typeof closureRequest>;
export type ClosureTerms = z.output<typeof closureRequest>;
export type ListRequest = z.input<typeof listRequest>;
export type Window = z.output<typeof window>;
