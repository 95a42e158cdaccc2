import { validate } from './engine/queries/validate.js';
import type { ImportOptions } from './importer/options.js';
import type { ImportReport } from './importer/report.js';

export type { ClosureChange, Closures, FeedReport } from './engine/closures/api.js';
export type { Closure } from './engine/closures/record.js';
export type { ClosureRequest } from './engine/closures/schema.js';
export type { Speeds, SpeedsReport, SpeedsRequest } from './engine/speeds/api.js';
export { type ErrorCode, MilepostError } from './engine/errors.js';
export type { Match, MatchRequest } from './engine/match/api.js';
export type { MapInfo } from './engine/map/format.js';
export type {
  IsochroneRequest,
  MatrixRequest,
  NearestRequest,
  Point,
  RouteRequest,
  TourRequest,
} from './engine/queries/requests.js';
export type { Cause, Isochrone, Matrix, Nearest, Route, RouteStep, Tour } from './engine/queries/responses.js';
export type { VehicleRequest } from './engine/queries/vehicle-request.js';
export type { MapChange } from './engine/atlas/watcher.js';
export { type MapList, openMap, type OpenOptions, type Router, watchMaps, type WatchOptions } from './engine/router.js';
export type { ImportOptions, ImportReport };

/** Builds one map file from OpenStreetMap extracts: paths, or addresses to download. */
export async function importMap(extracts: string | string[], options: ImportOptions = {}): Promise<ImportReport> {
  // Loaded here, so that a program that only routes does not wait for the country borders.
  const { extractList, importOptions } = await import('./importer/options.js');
  const importer = await import('./importer/import-map.js');
  return importer.importMap(validate(extractList, extracts), validate(importOptions, options));
}
