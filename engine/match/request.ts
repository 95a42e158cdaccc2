import { z } from 'zod';
import { between, fields, fileContent, flag, limitedList, oneOf, point, time } from '../queries/fields.js';
import { queryOptions } from '../queries/requests.js';

/** A day at one fix a second has 86,400. */
export const MAX_FIXES = 100_000;
const MAX_ACCURACY_METERS = 100_000;
/** The year 2286. It turns away milliseconds. */
const MAX_SECONDS = 1e10;

const timeError = 'Give seconds since 1970, or an ISO 8601 time such as 2027-03-01T07:30:00Z.';
const seconds = z.number().min(0, { error: timeError }).max(MAX_SECONDS, { error: timeError });

const tracePoint = fields(
  {
    ...point.shape,
    time: z.union([seconds, time], { error: timeError }).optional(),
    accuracy: between(0, MAX_ACCURACY_METERS).optional(),
  },
  'a point such as {"lat": 60.17, "lon": 24.94, "time": "2027-03-01T07:30:00Z"}',
);

export const matchOptions = {
  ...queryOptions.shape,
  geometry: flag.default(true),
  gaps: oneOf(['bridge', 'split']).default('bridge'),
};

export const matchRequest = fields(
  { points: limitedList(tracePoint, 2, MAX_FIXES, 'points').optional(), gpx: fileContent.optional(), ...matchOptions },
  'an object with "points" or "gpx"',
).refine(({ points, gpx }) => (points === undefined) !== (gpx === undefined), {
  error: 'Give one of "points" and "gpx".',
});

export type TracePoint = z.output<typeof tracePoint>;
export type MatchOptions = z.output<typeof matchRequest>;
