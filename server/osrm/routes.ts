import type { Express, Response } from 'express';
import type { Router } from '../../engine/router.js';
import { sendWhenDone } from '../long-reply.js';
import { allowOnly, sendJson, sendJsonBytes } from '../reply.js';
import { asOsrmFault, OsrmFault } from './fault.js';
import { translate } from './translate.js';
import { OsrmUrl } from './url.js';

const PATHS = /^\/(?!closures\/)[a-z]+\/v\d+(?:\/|$)/;
const ANY_ORIGIN: [string, string] = ['Access-Control-Allow-Origin', '*'];
const PREFLIGHT = [...ANY_ORIGIN, 'Access-Control-Allow-Headers', '*', 'Access-Control-Allow-Methods', 'GET'];

function sendFault(response: Response, error: unknown): void {
  const fault = error instanceof URIError ? new OsrmFault('InvalidUrl', 'The path has a broken % escape.') : error;
  response.setHeader(...ANY_ORIGIN);
  if (!(fault instanceof OsrmFault)) throw error;
  sendJson(response, { code: fault.code, message: fault.message }, 400);
}

/** OSRM's protocol. It only reads, so any site's pages may use it. */
export function addOsrmRoutes(app: Express, { osrm }: Router): void {
  app
    .route(PATHS)
    .get((request, response) => {
      let query;
      try {
        query = translate(new OsrmUrl(request.url));
        if (query.service === 'route' || query.service === 'nearest') {
          sendJsonBytes(response, osrm.answer(query), 200, ANY_ORIGIN);
          return undefined;
        }
      } catch (error) {
        sendFault(response, query ? asOsrmFault(error, query) : error);
        return undefined;
      }
      const { indexes, ...long } = query;
      response.setHeader(...ANY_ORIGIN);
      return sendWhenDone(response, (signal) => osrm.inWorker(long, signal)).catch((error: unknown) => {
        sendFault(response, asOsrmFault(error, { ...long, indexes }));
      });
    })
    .options((_request, response) => {
      response.writeHead(204, PREFLIGHT).end();
    })
    .all(allowOnly('GET, OPTIONS'));
}
