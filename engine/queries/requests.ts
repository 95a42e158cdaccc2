// One schema for each request serves the library, HTTP and the command line.
import { z } from 'zod';
import { OBJECTIVES } from '../cost/cost-model.js';
import { ALGORITHMS } from '../search/search.js';
import { UNITS } from '../units.js';
import { between, fields, flag, limitedList, oneOf, oneOrMore, point, time } from './fields.js';
import { area } from './geojson.js';
import { vehicleRequest } from './vehicle-request.js';

const MAX_POINTS = 1000;
const MAX_TOUR_POINTS = 500;
const MAX_MATRIX_POINTS = 100_000;
const MAX_CURRENT_WAYS = 50_000;
export const MAX_ALTERNATIVES = 3;
export const MAX_LANGUAGE_LENGTH = 200;
export const MAX_RADIUS_METERS = 50_000;
const MAX_NEAREST = 100;
const MAX_HEURISTIC_WEIGHT = 10;
const MAX_AREAS = 200;
const MAX_STOP_SECONDS = 7 * 86_400;
const MAX_CONTOURS = 10;
const MAX_MINUTES = 600;
const MAX_ISOCHRONE_DISTANCE = 1000;

const stop = fields(
  {
    ...point.shape,
    heading: between(0, 360).optional(),
    headingRange: between(0, 180).optional(),
    radiusMeters: between(0, MAX_RADIUS_METERS).optional(),
    kerbside: z.literal([true, false, 'opposite'], { error: 'Give true, false or "opposite".' }).optional(),
    stopSeconds: between(0, MAX_STOP_SECONDS).optional(),
  },
  'a point such as {"lat": 60.17, "lon": 24.94}',
);

const avoid = fields(
  {
    tolls: flag.optional(),
    motorways: flag.optional(),
    ferries: flag.optional(),
    unpaved: flag.optional(),
    areas: limitedList(area, 0, MAX_AREAS, 'areas').optional(),
  },
  'an object such as {"tolls": true}',
);

const languageError = 'Give a language tag such as "nl" or "en-GB".';
const onAnyQuery = {
  units: oneOf(UNITS).default('km'),
  vehicle: vehicleRequest.optional(),
  map: z.string({ error: 'Give the name of a map.' }).optional(),
};
export const queryOptions = z.object({
  ...onAnyQuery,
  avoid: avoid.optional(),
  optimize: oneOf(OBJECTIVES).default('time'),
  departAt: time.optional(),
  language: z.string({ error: languageError }).max(MAX_LANGUAGE_LENGTH, { error: languageError }).optional(),
  steps: flag.optional(),
});

const routeOptions = {
  ...queryOptions.shape,
  algorithm: oneOf(['auto', ...ALGORITHMS]).default('auto'),
  turnAtStops: flag.optional(),
  geometry: flag.default(true),
  stats: flag.default(false),
  explain: flag.default(false),
};

export const routeRequest = fields(
  {
    points: limitedList(stop, 2, MAX_POINTS, 'points'),
    ...routeOptions,
    heuristicWeight: between(1, MAX_HEURISTIC_WEIGHT).default(1),
    currentWays: limitedList(z.int({ error: 'Give an OSM way id.' }), 0, MAX_CURRENT_WAYS, 'ways').optional(),
    alternatives: between(0, MAX_ALTERNATIVES).int({ error: 'Give a whole number.' }).optional(),
    rerouteMargin: between(0, 1).default(0.1),
  },
  'an object with "points"',
).refine(({ algorithm, heuristicWeight }) => heuristicWeight === 1 || algorithm === 'auto' || algorithm === 'astar', {
  path: ['heuristicWeight'],
  error: 'Only "astar" takes a weight. Choose that algorithm, or leave the weight out.',
});

export const tourRequest = fields(
  {
    points: limitedList(stop, 2, MAX_TOUR_POINTS, 'points'),
    roundTrip: flag.default(true),
    free: oneOf(['start', 'end']).optional(),
    ...routeOptions,
  },
  'an object with "points"',
).refine(({ roundTrip, free }) => !(roundTrip && free), {
  path: ['free'],
  error: 'A round trip has no free end. Give roundTrip: false.',
});

const matrixPoints = limitedList(stop, 1, MAX_MATRIX_POINTS, 'points');
export const matrixRequest = fields(
  { sources: matrixPoints, targets: matrixPoints.optional(), ...queryOptions.shape },
  'an object with "sources"',
);

/** One size, or a list. */
function contours(most: number): z.ZodType<number[], number | number[]> {
  const error = `Give a number above 0 and up to ${most}.`;
  return oneOrMore(z.number({ error }).positive({ error }).max(most, { error }), MAX_CONTOURS, 'sizes');
}

export const isochroneRequest = fields(
  {
    point: stop,
    minutes: contours(MAX_MINUTES).optional(),
    distances: contours(MAX_ISOCHRONE_DISTANCE).optional(),
    direction: oneOf(['from', 'to']).default('from'),
    ...queryOptions.shape,
    optimize: oneOf(OBJECTIVES).optional(),
  },
  'an object with "point" and "minutes"',
).refine(({ minutes, distances }) => (minutes === undefined) !== (distances === undefined), {
  error: 'Give one of "minutes" and "distances".',
});

export const nearestRequest = fields(
  { point: stop, limit: between(1, MAX_NEAREST).int({ error: 'Give a whole number.' }).default(1), ...onAnyQuery },
  'an object with "point"',
);

export type Point = z.output<typeof point>;
export type StopPoint = z.output<typeof stop>;
export type Area = z.output<typeof area>;
export type QueryRequest = z.input<typeof queryOptions>;
export type QueryOptions = z.output<typeof queryOptions>;
export type RouteRequest = z.input<typeof routeRequest>;
export type RouteOptions = z.output<typeof routeRequest>;
export type TourRequest = z.input<typeof tourRequest>;
export type TourOptions = z.output<typeof tourRequest>;
export type MatrixRequest = z.input<typeof matrixRequest>;
export type MatrixOptions = z.output<typeof matrixRequest>;
export type IsochroneRequest = z.input<typeof isochroneRequest>;
export type IsochroneOptions = z.output<typeof isochroneRequest>;
export type NearestRequest = z.input<typeof nearestRequest>;
export type NearestOptions = z.output<typeof nearestRequest>;
