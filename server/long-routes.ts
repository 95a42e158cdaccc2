// The endpoints that are answered on worker threads.
import type { Express, Request, RequestHandler } from 'express';
import type { LongQuery } from '../engine/queries/answers.js';
import type { Router } from '../engine/router.js';
import { bytesOf, rawBody, unparsedJsonBody } from './body.js';
import { matchRequestFrom } from './match-request.js';
import { allowOnly, sendJsonPieces } from './reply.js';

const MEBIBYTES = { matrix: 32, tour: 4, isochrone: 4, match: 32 } as const;
/** Stopping a job costs its worker the metrics that it has, so a short one is left to finish. */
const GRACE_MS = 2000;

export function addLongRoutes(app: Express, router: Router): void {
  const add = (query: LongQuery, body: RequestHandler, read: (request: Request) => object): void => {
    app
      .route(`/${query}`)
      .post(body, async (request, response) => {
        const job = new AbortController();
        response.on('close', () => {
          if (!response.headersSent)
            setTimeout(() => {
              job.abort();
            }, GRACE_MS).unref();
        });
        try {
          sendJsonPieces(response, await router.inWorker(query, read(request), job.signal));
        } catch (error) {
          if (!job.signal.aborted) throw error;
        }
      })
      .all(allowOnly('POST'));
  };
  for (const query of ['matrix', 'tour', 'isochrone'] as const) add(query, unparsedJsonBody(MEBIBYTES[query]), bytesOf);
  add('match', rawBody(MEBIBYTES.match), (request) => matchRequestFrom(request, router.maps().maps.length > 1));
}
