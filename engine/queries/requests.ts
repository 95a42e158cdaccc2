// One schema for each request serves the library, HTTP and the command line.
import { z } from 'zod';
import { OBJECTIVES } from '../cost/cost-model.js';
import { ALGORITHMS } from '../searches.js';
import { UNITS } from '../units.js';
import { unknownField } from './validate.js';

const MAX_POINTS = 1000;
const MAX_NEAREST = 100;
const MAX_HEURISTIC_WEIGHT = 10;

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

function between(least: number, most: number): z.ZodNumber {
  const error = `Give a number from ${least} to ${most}.`;
  return z.number({ error }).min(least, { error }).max(most, { error });
}

function oneOf<const Values extends readonly string[]>(values: Values): z.ZodEnum<z.util.ToEnum<Values[number]>> {
  return z.enum(values, { error: `Give one of: ${values.join(', ')}.` });
}

export const flag = z.boolean({ error: 'Give true or false.' });
export const filePath = z.string({ error: 'Give the path of a file, as a string.' }).min(1);
const units = oneOf(UNITS).default('km');
const point = fields(
  { lat: between(-90, 90), lon: between(-180, 180) },
  'a point such as {"lat": 60.17, "lon": 24.94}',
);

export const routeRequest = fields(
  {
    points: z
      .array(z.unknown(), { error: 'Give a list of points.' })
      .min(2, { error: 'Give at least two points.' })
      .max(MAX_POINTS, { error: `Give at most ${MAX_POINTS} points.` })
      // The count is checked first, so that a huge list is refused without being read.
      .pipe(z.array(point)),
    units,
    optimize: oneOf(OBJECTIVES).default('time'),
    algorithm: oneOf(['auto', ...ALGORITHMS]).default('auto'),
    heuristicWeight: between(1, MAX_HEURISTIC_WEIGHT).default(1),
    turnAtStops: flag.default(true),
    geometry: flag.default(true),
    stats: flag.default(false),
  },
  'an object with "points"',
).refine(({ algorithm, heuristicWeight }) => heuristicWeight === 1 || algorithm === 'auto' || algorithm === 'astar', {
  path: ['heuristicWeight'],
  error: 'Only "astar" takes a weight. Choose that algorithm, or leave the weight out.',
});

export const nearestRequest = fields(
  { point, limit: between(1, MAX_NEAREST).int({ error: 'Give a whole number.' }).default(1), units },
  'an object with "point"',
);

export type Point = z.output<typeof point>;
export type RouteRequest = Omit<z.input<typeof routeRequest>, 'points'> & { points: readonly Point[] };
export type NearestRequest = z.input<typeof nearestRequest>;
export type RouteOptions = z.output<typeof routeRequest>;
export type NearestOptions = z.output<typeof nearestRequest>;
