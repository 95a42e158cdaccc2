// Translates a body of JSON, or one of GPX with options in the query string, into a request to match.
import type { Request } from 'express';
import { MilepostError } from '../engine/errors.js';
import { isXml } from '../engine/match/gpx.js';
import { matchOptions } from '../engine/match/request.js';
import { VEHICLE_OPTIONS } from '../engine/queries/typed-options.js';
import { bytesOf } from './body.js';
import { parametersOf, readOptions } from './query-string.js';

const OPTIONS = [...Object.keys(matchOptions), ...VEHICLE_OPTIONS];

/** Parsing is left to the worker. */
export function matchRequestFrom(request: Request): object {
  const [body, parameters] = [bytesOf(request), parametersOf(request.url)];
  if (isXml(body)) return { ...readOptions(parameters, [], OPTIONS), gpx: body };
  if (parameters.size === 0) return body;
  throw new MilepostError('invalid_request', 'A query string goes only with GPX. Put the options in the JSON body.');
}
