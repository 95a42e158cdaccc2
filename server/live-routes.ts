// The endpoints for closures and live speeds.
import type { Express, Request, RequestHandler } from 'express';
import type { FeedOptions } from '../engine/closures/api.js';
import type { ClosureRequest } from '../engine/closures/schema.js';
import { ATTRIBUTION } from '../engine/map/format.js';
import type { Router } from '../engine/router.js';
import type { SpeedsRequest } from '../engine/speeds/api.js';
import { bytesOf, jsonBody, rawBody } from './body.js';
import { streamClosureEvents } from './closure-events.js';
import { listRequestFrom, parametersOf, readOptions, textOptions } from './query-string.js';
import { allowOnly, sendJson } from './reply.js';

const CLOSURE_MEBIBYTES = 32;
const FEED_MEBIBYTES = 128;
const SPEEDS_MEBIBYTES = 256;

const credited = (body: object): object => ({ ...body, attribution: ATTRIBUTION });
const isCsv = (request: Request): boolean => /^text\//i.test(request.header('Content-Type') ?? '');

export function addLiveRoutes(app: Express, { closures, speeds }: Router, guard: RequestHandler): void {
  const closureBody = jsonBody(CLOSURE_MEBIBYTES);
  const [speedsJson, speedsCsv] = [jsonBody(SPEEDS_MEBIBYTES), rawBody(SPEEDS_MEBIBYTES)];

  app
    .route('/closures')
    .get((request, response) => {
      sendJson(response, credited({ closures: closures.list(listRequestFrom(parametersOf(request.url))) }));
    })
    .post(guard, closureBody, async (request, response) => {
      const closure = await closures.add(request.body as ClosureRequest);
      sendJson(response.setHeader('Location', `/closures/${closure.id}`), credited(closure), 201);
    })
    .all(allowOnly('GET, POST'));

  app.route('/closures/events').get(streamClosureEvents(closures)).all(allowOnly('GET'));

  app
    .route('/closures/import')
    .post(guard, rawBody(FEED_MEBIBYTES), async (request, response) => {
      const options = textOptions(parametersOf(request.url), ['source']) as unknown as FeedOptions;
      sendJson(response, await closures.import(bytesOf(request), options));
    })
    .all(allowOnly('POST'));

  app
    .route('/closures/:id')
    .get((request, response) => {
      sendJson(response, credited(closures.get(request.params.id)));
    })
    .put(guard, closureBody, async (request, response) => {
      const { closure, isNew } = await closures.put(request.params.id, request.body as ClosureRequest);
      sendJson(response, credited(closure), isNew ? 201 : 200);
    })
    .delete(guard, async (request, response) => {
      await closures.remove(request.params.id);
      response.writeHead(204).end();
    })
    .all(allowOnly('GET, PUT, DELETE'));

  app
    .route('/closures/:id/history')
    .get((request, response) => {
      sendJson(response, credited({ changes: closures.history(request.params.id) }));
    })
    .all(allowOnly('GET'));

  app
    .route('/speeds')
    .put(
      guard,
      (request, response, next) => (isCsv(request) ? speedsCsv : speedsJson)(request, response, next),
      async (request, response) => {
        const expiry = readOptions(parametersOf(request.url), [], ['ttlSeconds', 'expiresAt']);
        sendJson(
          response,
          await speeds.set(isCsv(request) ? { ...expiry, csv: bytesOf(request) } : (request.body as SpeedsRequest)),
        );
      },
    )
    .delete(guard, async (_request, response) => {
      await speeds.clear();
      response.writeHead(204).end();
    })
    .all(allowOnly('PUT, DELETE'));
}
