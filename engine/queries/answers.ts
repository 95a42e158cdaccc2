// Each kind of request, from its validation to its reply: as an object, and as UTF-8 JSON.
import { withGpxRead } from '../match/gpx.js';
import { findMatch } from '../match/match.js';
import { findIsochrone } from './isochrone.js';
import { Line } from './line.js';
import { matrixJson } from './matrix-json.js';
import { findMatrix, withRows } from './matrix.js';
import { findNearest } from './nearest.js';
import type { Engine } from './query.js';
import { isochroneRequest, matrixRequest, nearestRequest, routeRequest, tourRequest } from './requests.js';
import type { Route } from './responses.js';
import { routeJson } from './route-json.js';
import { describeRoute, planRoute } from './route.js';
import { planTour } from './tour.js';
import { parseRequest, validate } from './validate.js';

type Answer<Reply> = (engine: Engine, request: unknown) => Reply;

const sharedLine = new Line();
const lineFor = ({ geometry }: { geometry: boolean }): Line | undefined => (geometry ? sharedLine : undefined);

function withGeometry<Reply extends Route>([reply, line]: readonly [Reply, Line | undefined]): Reply {
  if (line) reply.geometry = line.toGeoJson();
  return reply;
}

const route = ((engine, request) => {
  const options = validate(routeRequest, request);
  return [describeRoute(planRoute(engine, options), lineFor(options)), lineFor(options)] as const;
}) satisfies Answer<unknown>;

const tour = ((engine, request) => {
  const options = validate(tourRequest, request);
  const plan = planTour(engine, options);
  return [{ ...describeRoute(plan, lineFor(options)), order: plan.order }, lineFor(options)] as const;
}) satisfies Answer<unknown>;

export const AS_OBJECT = {
  route: (engine, request) => withGeometry(route(engine, request)),
  tour: (engine, request) => withGeometry(tour(engine, request)),
  matrix: (engine, request) => withRows(findMatrix(engine, validate(matrixRequest, request))),
  isochrone: (engine, request) => findIsochrone(engine, validate(isochroneRequest, request)),
  match: findMatch,
  nearest: (engine, request) => findNearest(engine, validate(nearestRequest, request)),
} satisfies Record<string, Answer<unknown>>;

export const routeAsJson: Answer<Uint8Array> = (engine, request) => routeJson(...route(engine, request));

const asJson =
  (answer: Answer<object>): Answer<Uint8Array[]> =>
  (engine, request) => [new TextEncoder().encode(JSON.stringify(answer(engine, request)))];

/** Those that may take long. The pieces of a large reply own their memory, so that they can be handed to another thread. */
export const LONG_QUERIES = {
  tour: (engine, request) => [new Uint8Array(routeJson(...tour(engine, request)))],
  matrix: (engine, request) => matrixJson(findMatrix(engine, validate(matrixRequest, request))),
  isochrone: asJson(AS_OBJECT.isochrone),
  match: asJson(AS_OBJECT.match),
} satisfies Record<string, Answer<Uint8Array[]>>;

export type LongQuery = keyof typeof LONG_QUERIES;

/** A long query's request, which may be UTF-8 JSON, with its points in plain view. */
export function readRequest(request: unknown): unknown {
  return withGpxRead(request instanceof Uint8Array ? parseRequest(request) : request);
}
