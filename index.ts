import { z } from 'zod';
import { fields, filePath } from './engine/queries/fields.js';
import { validate } from './engine/queries/validate.js';
import type { ImportOptions, ImportReport } from './importer/import-map.js';

export type { ClosureChange, Closures, FeedReport } from './engine/closures/api.js';
export type { Closure } from './engine/closures/record.js';
export type { ClosureRequest } from './engine/closures/schema.js';
export type { Speeds, SpeedsReport, SpeedsRequest } from './engine/speeds/api.js';
export { type ErrorCode, MilepostError } from './engine/errors.js';
export type { MapInfo } from './engine/map/format.js';
export type {
  IsochroneRequest,
  MatrixRequest,
  NearestRequest,
  Point,
  RouteRequest,
  TourRequest,
} from './engine/queries/requests.js';
export type { Cause, Isochrone, Matrix, Nearest, Route, Tour } from './engine/queries/responses.js';
export type { VehicleRequest } from './engine/queries/vehicle-request.js';
export { openMap, type OpenOptions, type Router } from './engine/router.js';
export type { ImportOptions, ImportReport };

const importOptions = fields(
  {
    out: filePath.optional(),
    onProgress: z
      .custom<ImportOptions['onProgress']>((value) => typeof value === 'function', 'Give a function.')
      .optional(),
  },
  'an object of options, such as { out: "data/map.db" }',
);

/** Builds a map file from an OpenStreetMap extract. */
export async function importMap(extract: string, options: ImportOptions = {}): Promise<ImportReport> {
  // Loaded here, so that a program that only routes does not wait for the country borders.
  const importer = await import('./importer/import-map.js');
  return importer.importMap(validate(filePath, extract), validate(importOptions, options));
}
