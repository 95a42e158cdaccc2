import express, { type Request, type RequestHandler } from 'express';
import { messageOf, MilepostError } from '../engine/errors.js';
import { parametersOf } from './query-string.js';

const MEBIBYTE = 1 << 20;
/** Any content type is read, so that a plain `curl -d` works. Writes check theirs in write-guard.ts. */
const ANY_TYPE = (): boolean => true;

function explaining(parse: RequestHandler, mebibytes: number): RequestHandler {
  return (request, response, next) => {
    void parse(request, response, (error?: unknown) => {
      if (error === undefined) next();
      else if ((error as { type?: string }).type === 'entity.too.large') {
        next(new MilepostError('too_large', `The body is over the limit of ${mebibytes} MiB. Send less at a time.`));
      } else next(new MilepostError('invalid_request', `The body cannot be read as JSON: ${messageOf(error)}.`));
    });
  };
}

const withoutQuery =
  (parse: RequestHandler): RequestHandler =>
  (request, response, next) => {
    if (parametersOf(request.url).size > 0) {
      throw new MilepostError('invalid_request', 'Options go in the JSON body. Leave out the query string.');
    }
    void parse(request, response, next);
  };

export function jsonBody(mebibytes: number): RequestHandler {
  return withoutQuery(
    explaining(express.json({ limit: mebibytes * MEBIBYTE, strict: false, type: ANY_TYPE }), mebibytes),
  );
}

/** For a worker to parse. */
export const unparsedJsonBody = (mebibytes: number): RequestHandler => withoutQuery(rawBody(mebibytes));

export const bytesOf = (request: Request): Uint8Array => (request.body as Buffer | undefined) ?? new Uint8Array();

export function rawBody(mebibytes: number): RequestHandler {
  return explaining(express.raw({ limit: mebibytes * MEBIBYTE, type: ANY_TYPE }), mebibytes);
}
