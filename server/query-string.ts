// Translates a query string into the request that POST and the library take.
import { type ListRequest, listRequest } from '../engine/closures/schema.js';
import { MilepostError } from '../engine/errors.js';
import { nearestRequest, routeRequest } from '../engine/queries/requests.js';
import { numbersFromText, pointFromText, routeOptionFromText } from '../engine/queries/typed-text.js';
import { unknownField } from '../engine/queries/validate.js';

const ROUTE_OPTIONS = Object.keys(routeRequest.shape).filter((name) => name !== 'points');
const NEAREST_OPTIONS = Object.keys(nearestRequest.shape).filter((name) => name !== 'point');

export function parametersOf(url: string): URLSearchParams {
  const start = url.indexOf('?');
  return new URLSearchParams(start < 0 ? '' : url.slice(start));
}

export function readOptions(
  parameters: URLSearchParams,
  places: string[],
  options: string[],
  read = routeOptionFromText,
): Record<string, unknown> {
  const request: Record<string, unknown> = {};
  const seen: string[] = [];
  parameters.forEach((text, name) => {
    if (options.includes(name)) request[name] = read(name, text);
    else if (!places.includes(name))
      throw new MilepostError('invalid_request', unknownField(name, [...places, ...options]));
    if (seen.includes(name)) throw new MilepostError('invalid_request', `${name} is given twice. Give it once.`);
    if (name !== 'via') seen.push(name);
  });
  return request;
}

export function textOptions(parameters: URLSearchParams, options: string[]): Record<string, unknown> {
  return readOptions(parameters, [], options, (_name, text) => text);
}

export function listRequestFrom(parameters: URLSearchParams): ListRequest {
  return readOptions(parameters, [], Object.keys(listRequest.shape), (name, text) =>
    name === 'bbox' ? numbersFromText(text) : text,
  );
}

export function routeRequestFrom(parameters: URLSearchParams): unknown {
  const request = readOptions(parameters, ['from', 'to', 'via'], ROUTE_OPTIONS);
  request.points = [
    pointFromText('from', parameters.get('from') ?? undefined),
    ...parameters.getAll('via').map((text) => pointFromText('via', text)),
    pointFromText('to', parameters.get('to') ?? undefined),
  ];
  return request;
}

export function nearestRequestFrom(parameters: URLSearchParams): unknown {
  const request = readOptions(parameters, ['point'], NEAREST_OPTIONS);
  request.point = pointFromText('point', parameters.get('point') ?? undefined);
  return request;
}
