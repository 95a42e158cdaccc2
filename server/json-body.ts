import express, { type RequestHandler } from 'express';
import { messageOf, MilepostError } from '../engine/errors.js';
import { parametersOf } from './query-string.js';

const MAX_BODY_BYTES = 1 << 20;

// Any content type is read as JSON, so that a plain `curl -d` works. That is safe where a request changes nothing.
const parse = express.json({ limit: MAX_BODY_BYTES, strict: false, type: () => true });

function explain(error: unknown): MilepostError {
  return (error as { type?: string }).type === 'entity.too.large'
    ? new MilepostError('too_large', `The body is over the limit of ${MAX_BODY_BYTES} bytes. Send fewer points.`)
    : new MilepostError('invalid_request', `The body cannot be read as JSON: ${messageOf(error)}.`);
}

export const jsonBody: RequestHandler = (request, response, next) => {
  if (parametersOf(request.url).size > 0) {
    throw new MilepostError('invalid_request', 'POST takes its options in the JSON body. Leave out the query string.');
  }
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Express's request is Node's.
  parse(request, response, (error?: unknown) => {
    next(error === undefined ? undefined : explain(error));
  });
};
