import { z } from 'zod';
import { between, fields, fileContent, oneOf, time } from '../queries/fields.js';

export const LEAST_KMH = 1;
export const MOST_KMH = 300;
const DEFAULT_TTL_SECONDS = 900;
export const MOST_TTL_SECONDS = 7 * 86_400;

export const waySpeed = fields(
  {
    way: z.int({ error: 'Give an OSM way id.' }),
    speedKmh: between(LEAST_KMH, MOST_KMH),
    direction: oneOf(['both', 'forward', 'backward']).optional(),
  },
  'an object such as {"way": 4247504, "speedKmh": 20}',
);

export const speedsRequest = fields(
  {
    // The items are checked one by one, later, so that a bad one is reported and the rest apply.
    speeds: z.custom<z.input<typeof waySpeed>[]>(Array.isArray, 'Give a list.').optional(),
    csv: fileContent.optional(),
    ttlSeconds: between(1, MOST_TTL_SECONDS).default(DEFAULT_TTL_SECONDS),
    expiresAt: time.optional(),
  },
  'an object with "speeds"',
).refine(({ speeds, csv }) => (speeds === undefined) !== (csv === undefined), {
  error: 'Give one of "speeds" and "csv".',
});

export type SpeedsRequest = z.input<typeof speedsRequest>;

export interface SpeedsReport {
  applied: number;
  notAppliedCount: number;
  /** The first hundred. */
  notApplied: { where: string; reason: string }[];
  expiresAt: string;
}

export interface Speeds {
  /** Replaces all live speeds. They are in force once the promise resolves. */
  set(request: SpeedsRequest): Promise<SpeedsReport>;
  clear(): Promise<void>;
}
