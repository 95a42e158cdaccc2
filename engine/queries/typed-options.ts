// Turns the flat options of a query string or a command line into those of a request.
import { AVOIDABLE } from '../cost/avoid.js';
import { MilepostError } from '../errors.js';
import { numbersFromText, valueFromText } from './typed-text.js';
import { unknownField } from './validate.js';
import { vehicleFields } from './vehicle-request.js';

/** Each is an option of its own, beside `vehicle`. */
export const VEHICLE_OPTIONS = Object.keys(vehicleFields.shape).filter((name) => name !== 'type');
const LISTS = ['currentWays', 'minutes', 'distances'];

function avoidFromText(text: string): Record<string, boolean> {
  const kinds = text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const unknown = kinds.find((kind) => !AVOIDABLE.some((known) => known === kind));
  if (unknown) throw new MilepostError('invalid_request', `avoid: ${unknownField(unknown, AVOIDABLE)}`);
  return Object.fromEntries(kinds.map((kind) => [kind, true]));
}

export function setTypedOption(request: Record<string, unknown>, name: string, text: string): void {
  if (name === 'vehicle') request.vehicle = { ...(request.vehicle as object), type: text };
  else if (VEHICLE_OPTIONS.includes(name))
    request.vehicle = { ...(request.vehicle as object), [name]: valueFromText(text) };
  else if (name === 'avoid') request.avoid = { ...(request.avoid as object), ...avoidFromText(text) };
  else if (name === 'map' || name === 'language') request[name] = text;
  else request[name] = LISTS.includes(name) ? numbersFromText(text) : valueFromText(text);
}

export const STOP_OPTIONS = ['heading', 'headingRange', 'radiusMeters', 'kerbside', 'stopSeconds'];

/** Takes a list with an item for each point, where an empty one sets nothing. One item is for all, or as a heading for the first. */
export function setTypedStopOption(points: object[], name: string, text: string): void {
  const items = text.split(',').map((item) => item.trim());
  if (items.length > 1 && items.length !== points.length) {
    throw new MilepostError(
      'invalid_request',
      `${name}: Give one value, or one for each of the ${points.length} points.`,
    );
  }
  points.forEach((point, index) => {
    const item = items.at(items.length === 1 && name !== 'heading' ? 0 : index);
    if (item) Object.assign(point, { [name]: valueFromText(item) });
  });
}
