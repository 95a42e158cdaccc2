// The endpoints that are answered on worker threads.
import type { Express, Request, RequestHandler } from 'express';
import type { LongQuery } from '../engine/queries/answers.js';
import type { Router } from '../engine/router.js';
import { bytesOf, rawBody, unparsedJsonBody } from './body.js';
import { acceptedLanguage } from './language.js';
import { sendWhenDone } from './long-reply.js';
import { matchRequestFrom } from './match-request.js';
import { allowOnly } from './reply.js';

const MEBIBYTES = { matrix: 32, tour: 4, isochrone: 4, match: 32 } as const;

export function addLongRoutes(app: Express, router: Router): void {
  const add = (query: LongQuery, body: RequestHandler, read: (request: Request) => object): void => {
    app
      .route(`/${query}`)
      .post(body, (request, response) =>
        sendWhenDone(response, (signal) =>
          router.inWorker(query, read(request), signal, acceptedLanguage(request, response)),
        ),
      )
      .all(allowOnly('POST'));
  };
  for (const query of ['matrix', 'tour', 'isochrone'] as const) add(query, unparsedJsonBody(MEBIBYTES[query]), bytesOf);
  add('match', rawBody(MEBIBYTES.match), matchRequestFrom);
}
