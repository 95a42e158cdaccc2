import express, { type ErrorRequestHandler, type Express, type Request, type Response } from 'express';
import type { NearestRequest, RouteRequest } from '../engine/queries/requests.js';
import { withLanguage } from '../engine/queries/validate.js';
import type { Router } from '../engine/router.js';
import { jsonBody } from './body.js';
import { acceptedLanguage } from './language.js';
import { addLiveRoutes } from './live-routes.js';
import { addLongRoutes } from './long-routes.js';
import { addOsrmRoutes } from './osrm/routes.js';
import { nearestRequestFrom, parametersOf, routeRequestFrom } from './query-string.js';
import { allowOnly, sendError, sendJson, sendJsonBytes, sendProblem } from './reply.js';
import { guardWrites, type WriteAccess } from './write-guard.js';

const ROUTE_MEBIBYTES = 1;

// eslint-disable-next-line @typescript-eslint/no-unused-vars -- Express knows an error handler by its four parameters.
const onError: ErrorRequestHandler = (error, _request, response, _next) => {
  if (error instanceof URIError) sendProblem(response, 'invalid_request', 'The path has a broken % escape.');
  else sendError(response, error);
};

/** The native API. The router validates every request, so handlers only translate. */
export function createApp(router: Router, access: WriteAccess): Express {
  const app = express().disable('x-powered-by').disable('etag');

  const sendRoute = (asked: unknown, request: Request, response: Response): void => {
    sendJsonBytes(response, router.routeJson(withLanguage(asked, acceptedLanguage(request, response)) as RouteRequest));
  };
  app
    .route('/route')
    .get((request, response) => {
      sendRoute(routeRequestFrom(parametersOf(request.url)), request, response);
    })
    .post(jsonBody(ROUTE_MEBIBYTES), (request, response) => {
      sendRoute(request.body, request, response);
    })
    .all(allowOnly('GET, POST'));

  addOsrmRoutes(app, router);

  app
    .route('/nearest')
    .get((request, response) => {
      sendJson(response, router.nearest(nearestRequestFrom(parametersOf(request.url)) as NearestRequest));
    })
    .all(allowOnly('GET'));

  app
    .route('/health')
    .get((_request, response) => {
      sendJson(response, { status: 'ok', map: router.info });
    })
    .all(allowOnly('GET'));

  app
    .route('/maps')
    .get((_request, response) => {
      sendJson(response, router.maps());
    })
    .all(allowOnly('GET'));

  addLongRoutes(app, router);
  addLiveRoutes(app, router, guardWrites(access));

  app.use((_request, response) => {
    sendProblem(
      response,
      'not_found',
      'There is nothing at this path. Use /route, /matrix, /tour, /isochrone, /match, /nearest, /closures, /speeds, /maps or /health.',
    );
  });
  app.use(onError);
  return app;
}
