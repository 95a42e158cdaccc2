import type { MatchRequest } from '../match/api.js';
import type { MatrixRequest, NearestRequest, RouteRequest, TourRequest } from '../queries/requests.js';

export const ANNOTATIONS = ['nodes', 'distance', 'duration', 'datasources', 'weight', 'speed'] as const;
export type Annotation = (typeof ANNOTATIONS)[number];

export interface WaypointShape {
  withHints: boolean;
  withWaypoints: boolean;
}

/** The options that say how to write a route, and not which. */
export interface RouteShape extends WaypointShape {
  steps: boolean;
  geometries: 'polyline' | 'polyline6' | 'geojson';
  overview: 'simplified' | 'full' | 'false' | 'by_legs';
  annotations: Annotation[];
  /** The points at which legs end, if not all. */
  legEnds?: number[];
}

export interface TableShape extends WaypointShape {
  annotations: ('duration' | 'distance')[];
  scaleFactor: number;
  /** In metres a second, for cells with no route. */
  fallbackSpeed?: number;
  fallbackFromInput: boolean;
}

export interface TripShape extends RouteShape {
  /** A round trip that must start at the first point and call at the last one last, or only the latter. */
  returns?: 'afterLast' | 'lastIsLast';
}

/** A native request, and the form that OSRM's protocol wants its answer in. */
export type OsrmQuery =
  | { service: 'route'; request: RouteRequest; shape: RouteShape }
  | { service: 'nearest'; request: NearestRequest; shape: WaypointShape; avoid: RouteRequest['avoid'] }
  | { service: 'table'; request: MatrixRequest; shape: TableShape }
  | { service: 'trip'; request: TourRequest; shape: TripShape }
  | { service: 'match'; request: MatchRequest; shape: RouteShape };
