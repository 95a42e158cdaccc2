import express, { type ErrorRequestHandler, type Express, type RequestHandler } from 'express';
import type { NearestRequest, RouteRequest } from '../engine/queries/requests.js';
import type { Router } from '../engine/router.js';
import { jsonBody } from './json-body.js';
import { nearestRequestFrom, parametersOf, routeRequestFrom } from './query-string.js';
import { sendError, sendJson, sendJsonBytes, sendProblem } from './reply.js';

function allowOnly(methods: string): RequestHandler {
  return (_request, response) => {
    response.setHeader('Allow', methods);
    sendProblem(response, 'method_not_allowed', `Use ${methods}.`);
  };
}

// eslint-disable-next-line @typescript-eslint/no-unused-vars -- Express knows an error handler by its four parameters.
const onError: ErrorRequestHandler = (error, _request, response, _next) => {
  sendError(response, error);
};

/** The native API. The router validates every request, so handlers only translate. */
export function createApp(router: Router): Express {
  const app = express().disable('x-powered-by').disable('etag');

  app
    .route('/route')
    .get((request, response) => {
      sendJsonBytes(response, router.routeJson(routeRequestFrom(parametersOf(request.url)) as RouteRequest));
    })
    .post(jsonBody, (request, response) => {
      sendJsonBytes(response, router.routeJson(request.body as RouteRequest));
    })
    .all(allowOnly('GET, POST'));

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

  app.use((_request, response) => {
    sendProblem(response, 'not_found', 'There is nothing at this path. Use /route, /nearest or /health.');
  });
  app.use(onError);
  return app;
}
