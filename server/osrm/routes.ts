import type { Express, Response } from 'express';
import type { Router } from '../../engine/router.js';
import { sendWhenDone } from '../long-reply.js';
import { allowOnly, sendJson, sendJsonBytes } from '../reply.js';
import { asOsrmFault, OsrmFault } from './fault.js';
import { translate } from './translate.js';
import { OsrmUrl } from './url.js';

const PATHS = /^\/(?!closures\/)[a-z]+\/v\d+(?:\/|$)/;

function sendFault(response: Response, error: unknown): void {
  const fault = error instanceof URIError ? new OsrmFault('InvalidUrl', 'The path has a broken % escape.') : error;
  if (!(fault instanceof OsrmFault)) throw error;
  sendJson(response, { code: fault.code, message: fault.message }, 400);
}

/** OSRM's protocol. It only reads, so any site's pages may use it. */
export function addOsrmRoutes(app: Express, { osrm }: Router): void {
  app
    .route(PATHS)
    .get((request, response) => {
      response.setHeader('Access-Control-Allow-Origin', '*');
      let query;
      try {
        query = translate(new OsrmUrl(request.url));
        if (query.service === 'route' || query.service === 'nearest') {
          sendJsonBytes(response, osrm.answer(query));
          return undefined;
        }
      } catch (error) {
        sendFault(response, query ? asOsrmFault(error, query) : error);
        return undefined;
      }
      const { indexes, ...long } = query;
      return sendWhenDone(response, (signal) => osrm.inWorker(long, signal)).catch((error: unknown) => {
        sendFault(response, asOsrmFault(error, { ...long, indexes }));
      });
    })
    .options((_request, response) => {
      const allowed = ['Origin', 'Headers', 'Methods'].flatMap((kind) => [
        `Access-Control-Allow-${kind}`,
        kind === 'Methods' ? 'GET' : '*',
      ]);
      response.writeHead(204, allowed).end();
    })
    .all(allowOnly('GET, OPTIONS'));
}
