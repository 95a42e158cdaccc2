// The endpoints that are answered on worker threads.
import type { Express } from 'express';
import type { Router } from '../engine/router.js';
import { bytesOf, unparsedJsonBody } from './body.js';
import { allowOnly, sendJsonPieces } from './reply.js';

const MEBIBYTES = { matrix: 32, tour: 4, isochrone: 4 } as const;
/** Stopping a job costs its worker the metrics that it has, so a short one is left to finish. */
const GRACE_MS = 2000;

export function addLongRoutes(app: Express, router: Router): void {
  for (const query of ['matrix', 'tour', 'isochrone'] as const) {
    app
      .route(`/${query}`)
      .post(unparsedJsonBody(MEBIBYTES[query]), async (request, response) => {
        const job = new AbortController();
        response.on('close', () => {
          if (!response.headersSent)
            setTimeout(() => {
              job.abort();
            }, GRACE_MS).unref();
        });
        try {
          sendJsonPieces(response, await router.inWorker(query, bytesOf(request), job.signal));
        } catch (error) {
          if (!job.signal.aborted) throw error;
        }
      })
      .all(allowOnly('POST'));
  }
}
