// Translates a query string into the request that POST and the library take.
import { type ListRequest, listRequest } from '../engine/closures/schema.js';
import { MilepostError } from '../engine/errors.js';
import { nearestRequest, routeRequest } from '../engine/queries/requests.js';
import { numbersFromText, pointFromText } from '../engine/queries/typed-text.js';
import { setTypedOption, setTypedStopOption, STOP_OPTIONS, VEHICLE_OPTIONS } from '../engine/queries/typed-options.js';
import { unknownField } from '../engine/queries/validate.js';

const [ROUTE_OPTIONS, NEAREST_OPTIONS] = [routeRequest, nearestRequest].map(({ shape }) => [
  ...Object.keys(shape).filter((name) => !name.startsWith('point')),
  ...VEHICLE_OPTIONS,
]);

const ROUTE_PLACES = ['from', 'to', 'via', ...STOP_OPTIONS];

export function parametersOf(url: string): URLSearchParams {
  const start = url.indexOf('?');
  return new URLSearchParams(start < 0 ? '' : url.slice(start));
}

export function readOptions(
  parameters: URLSearchParams,
  places: string[],
  options: string[],
  set = setTypedOption,
): Record<string, unknown> {
  const request: Record<string, unknown> = {};
  const seen: string[] = [];
  parameters.forEach((text, name) => {
    if (options.includes(name)) set(request, name, text);
    else if (!places.includes(name))
      throw new MilepostError('invalid_request', unknownField(name, [...places, ...options]));
    if (seen.includes(name)) throw new MilepostError('invalid_request', `${name} is given twice. Give it once.`);
    if (name !== 'via') seen.push(name);
  });
  return request;
}

export function textOptions(parameters: URLSearchParams, options: string[]): Record<string, unknown> {
  return readOptions(parameters, [], options, (request, name, text) => (request[name] = text));
}

export function listRequestFrom(parameters: URLSearchParams): ListRequest {
  return readOptions(
    parameters,
    [],
    Object.keys(listRequest.shape),
    (request, name, text) => (request[name] = name === 'bbox' ? numbersFromText(text) : text),
  );
}

export function routeRequestFrom(parameters: URLSearchParams): unknown {
  const request = readOptions(parameters, ROUTE_PLACES, ROUTE_OPTIONS);
  const points = [
    pointFromText('from', parameters.get('from') ?? undefined),
    ...parameters.getAll('via').map((text) => pointFromText('via', text)),
    pointFromText('to', parameters.get('to') ?? undefined),
  ];
  for (const name of STOP_OPTIONS) {
    const text = parameters.get(name);
    if (text !== null) setTypedStopOption(points, name, text);
  }
  request.points = points;
  return request;
}

export function nearestRequestFrom(parameters: URLSearchParams): unknown {
  const request = readOptions(parameters, ['point'], NEAREST_OPTIONS);
  request.point = pointFromText('point', parameters.get('point') ?? undefined);
  return request;
}
