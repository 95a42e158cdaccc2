// Translates a body of JSON, or one of GPX with options in the query string, into a request to match.
import type { Request } from 'express';
import { MilepostError } from '../engine/errors.js';
import { isXml, withGpxRead } from '../engine/match/gpx.js';
import { matchOptions } from '../engine/match/request.js';
import { VEHICLE_OPTIONS } from '../engine/queries/typed-options.js';
import { parseRequest } from '../engine/queries/validate.js';
import { bytesOf } from './body.js';
import { parametersOf, readOptions } from './query-string.js';

const OPTIONS = [...Object.keys(matchOptions), ...VEHICLE_OPTIONS];

/** Parsing is left to the worker, unless the points are needed to pick a map. */
export function matchRequestFrom(request: Request, hasSeveralMaps: boolean): object {
  const [body, parameters] = [bytesOf(request), parametersOf(request.url)];
  if (isXml(body)) {
    const options = readOptions(parameters, [], OPTIONS);
    const withGpx = { ...options, gpx: body };
    return hasSeveralMaps && options.map === undefined ? withGpxRead(withGpx) : withGpx;
  }
  if (parameters.size > 0)
    throw new MilepostError('invalid_request', 'A query string goes only with GPX. Put the options in the JSON body.');
  return hasSeveralMaps ? (withGpxRead(parseRequest(body)) as object) : body;
}
