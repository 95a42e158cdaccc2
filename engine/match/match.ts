// From a request to the drives that its trace shows, and from those to the reply.
import { MilepostError } from '../errors.js';
import { toPosition } from '../geo.js';
import { offMap } from '../queries/off-map.js';
import type { Engine } from '../queries/query.js';
import { type Notice, snappedPoint } from '../queries/responses.js';
import { type Plan, wholeRoute } from '../queries/route.js';
import type { Snapper } from '../queries/snap.js';
import { validate } from '../queries/validate.js';
import type { Match } from './api.js';
import { chainsThrough } from './chains.js';
import { confidenceOf } from './confidence.js';
import { readFixes, splitAtGaps } from './fixes.js';
import { placeFixes } from './placing.js';
import { type MatchOptions, matchRequest, type TracePoint } from './request.js';
import { sightingsOf } from './sightings.js';
import { pastRoads, TraceQuery } from './trace-query.js';
import { acrossBreaks, tripOf, withoutFixes } from './trips.js';

/** One unbroken drive. */
export interface Matching extends Plan {
  /** The index in the request of the fix at each of `trip.places`. */
  fixes: number[];
  /** From 0 to 1. */
  confidence: number;
}

type Trace = MatchOptions & { points: TracePoint[] };

const readTrace = (request: unknown): Trace => validate(matchRequest, request) as Trace;
const inHundredths = (share: number): number => Math.round(100 * share) / 100;

function noMatch(snapper: Snapper, { points, units }: Trace): MilepostError {
  const ends = [points[0], points[points.length >> 1], points[points.length - 1]];
  if (ends.every((point) => snapper.nearest(toPosition(point)).length === 0))
    return offMap(snapper, points[0], 0, 'point', units);
  return new MilepostError(
    'no_route',
    `No drive by ${snapper.costs.vehicle.type} fits the trace. Check the vehicle and the times, or give the points a larger "accuracy".`,
  );
}

function matchTrace(engine: Engine, trace: Trace): Matching[] {
  const roads = pastRoads(engine, trace);
  const { snapper, costs } = roads;
  const fixes = readFixes(trace.points, snapper);
  const matchings = (trace.gaps === 'split' ? splitAtGaps(fixes) : [fixes]).map(sightingsOf).flatMap((sightings) =>
    chainsThrough(sightings, roads)
      // A sighting that leads to no other is an outlier.
      .filter((chain) => chain.length > 1)
      .map((chain): Matching => {
        const placed = placeFixes(chain, sightings, snapper);
        const [places, drives] = [placed.map(({ place }) => place), placed.slice(1).map(({ drive }) => drive)];
        return {
          query: new TraceQuery(engine, trace, costs, places[0], placed[0].fix.time),
          trip: tripOf(costs, places, drives),
          notices: [],
          fixes: placed.map(({ fix }) => fix.index),
          confidence: confidenceOf(placed),
        };
      }),
  );
  if (matchings.length === 0) throw noMatch(snapper, trace);
  return matchings;
}

/** In the order driven. It validates the request. */
export function planMatch(engine: Engine, request: unknown): Matching[] {
  return matchTrace(engine, readTrace(request));
}

function breakNotice({ fixes: before }: Matching, { fixes: [point] }: Matching): Notice {
  const between = `between points ${before[before.length - 1] + 1} and ${point + 1}`;
  return { code: 'trace_broken', message: `The trace breaks ${between}. The way between them is not counted.`, point };
}

export function findMatch(engine: Engine, request: unknown): Match {
  const trace = readTrace(request);
  const matchings = matchTrace(engine, trace);
  const [{ query }] = matchings;
  const trips = matchings.map(({ trip }) => withoutFixes(query.costs, trip));
  const fixes: Match['fixes'] = trace.points.map(() => null);
  let explained = 0;
  for (const { trip, fixes: indexes, confidence } of matchings) {
    indexes.forEach((index, at) => (fixes[index] = snappedPoint(engine.map, trip.places[at])));
    explained += confidence * (indexes[indexes.length - 1] - indexes[0] + 1);
  }
  const match: Match = {
    ...wholeRoute({ query, trip: acrossBreaks(query.costs, trips), notices: [] }, trace.geometry),
    notices: matchings.slice(1).map((matching, before) => breakNotice(matchings[before], matching)),
    confidence: inHundredths(explained / fixes.length),
    fixes,
  };
  if (matchings.length === 1) return match;
  match.parts = matchings.map((matching, part) => ({
    ...wholeRoute({ ...matching, trip: trips[part] }, trace.geometry),
    confidence: inHundredths(matching.confidence),
    firstPoint: matching.fixes[0],
    lastPoint: matching.fixes[matching.fixes.length - 1],
  }));
  return match;
}
