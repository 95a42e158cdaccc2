import { MilepostError } from '../../engine/errors.js';
import type { OsrmQuery } from '../../engine/osrm/api.js';

type Code =
  | `Invalid${'Url' | 'Service' | 'Version' | 'Options' | 'Query' | 'Value'}`
  | `No${'Segment' | 'Route' | 'Table' | 'Trips' | 'Match'}`
  | 'TooBig'
  | 'NotImplemented';

export class OsrmFault extends Error {
  constructor(
    readonly code: Code,
    message: string,
  ) {
    super(message);
  }
}

/** A query, and where each of its sources and targets stands among the URL's coordinates. */
export type Translated = OsrmQuery & { indexes?: Record<'source' | 'target', number[]> };

const NO_ROUTE = {
  route: 'NoRoute',
  nearest: 'NoSegment',
  table: 'NoTable',
  trip: 'NoTrips',
  match: 'NoMatch',
} as const;

/** An engine's error in the protocol's terms. Any other is left as it is. */
export function asOsrmFault(error: unknown, { service, indexes }: Translated): unknown {
  if (!(error instanceof MilepostError)) return error;
  const { code, message, details } = error;
  if (code === 'too_large') return new OsrmFault('TooBig', message);
  if (code === 'invalid_request') return new OsrmFault('InvalidValue', message);
  if (code !== 'no_route' && code !== 'off_map') return error;
  if (code === 'no_route' || details.maps || service === 'match') return new OsrmFault(NO_ROUTE[service], message);
  const point = details.point as number;
  // VROOM reads the index from the end of exactly this text.
  const index = indexes?.[details.target === undefined ? 'source' : 'target'][point] ?? point;
  return new OsrmFault('NoSegment', `Could not find a matching segment for coordinate ${index}`);
}
