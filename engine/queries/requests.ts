// One schema for each request serves the library, HTTP and the command line.
import { z } from 'zod';
import { OBJECTIVES } from '../cost/cost-model.js';
import { ALGORITHMS } from '../search/search.js';
import { UNITS } from '../units.js';
import { between, fields, flag, limitedList, oneOf, point, time } from './fields.js';

const MAX_POINTS = 1000;
const MAX_CURRENT_WAYS = 50_000;
const MAX_NEAREST = 100;
const MAX_HEURISTIC_WEIGHT = 10;

const units = oneOf(UNITS).default('km');

export const routeRequest = fields(
  {
    points: limitedList(point, 2, MAX_POINTS, 'points'),
    units,
    optimize: oneOf(OBJECTIVES).default('time'),
    departAt: time.optional(),
    algorithm: oneOf(['auto', ...ALGORITHMS]).default('auto'),
    heuristicWeight: between(1, MAX_HEURISTIC_WEIGHT).default(1),
    turnAtStops: flag.default(true),
    geometry: flag.default(true),
    stats: flag.default(false),
    explain: flag.default(false),
    currentWays: limitedList(z.int({ error: 'Give an OSM way id.' }), 0, MAX_CURRENT_WAYS, 'ways').optional(),
    rerouteMargin: between(0, 1).default(0.1),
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
export type RouteRequest = z.input<typeof routeRequest>;
export type NearestRequest = z.input<typeof nearestRequest>;
export type RouteOptions = z.output<typeof routeRequest>;
export type NearestOptions = z.output<typeof nearestRequest>;
