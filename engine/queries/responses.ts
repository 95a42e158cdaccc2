import type { Avoidable } from '../cost/avoid.js';
import type { Vehicle } from '../cost/vehicle.js';
import type { ManeuverType, Modifier } from '../directions/classify.js';
import { E7 } from '../geo.js';
import type { Dimension, VehicleType } from '../map/facts.js';
import type { RoadMap } from '../map/road-map.js';
import type { Algorithm } from '../search/search.js';
import type { Units } from '../units.js';
import type { Place } from './snap.js';

export interface LineString {
  type: 'LineString';
  /** Longitude first. */
  coordinates: [number, number][];
}

/** Where a requested point meets the road. */
export interface SnappedPoint {
  lat: number;
  lon: number;
  /** The road's name or number; empty if it has neither. */
  name: string;
  offsetMeters: number;
}

export interface RoutePoint extends SnappedPoint {
  /** ISO 8601, in the place's own time. The first point has no arrival, and the last no departure. */
  arriveAt?: string;
  departAt?: string;
}

/** Metres, tonnes and km/h. */
export type VehicleUsed = Pick<Vehicle, 'type' | 'hazmat'> & Record<Dimension, number> & { topSpeed?: number };

/** The map's own words for when a rule holds, or for when it does not. */
export interface When {
  during?: string;
  except?: string;
  /** The condition depends on holidays or cannot be read, so the stricter reading is taken. */
  assumed?: true;
}

export type RuleCause =
  | { kind: 'avoid'; avoid: Avoidable }
  | ({ kind: 'limit'; tag: string; value: number | string } & When)
  | ({ kind: 'access' | 'timed'; rule: 'access' | 'oneway' | 'turn'; vehicle: VehicleType } & When);

/** Something that blocks or diverts a vehicle. */
export type Cause =
  | { kind: 'closure'; id: string; reason?: string }
  | { kind: 'avoid'; avoid: 'areas'; area: number; name?: string }
  | (RuleCause & { way: number; name: string; lat: number; lon: number });

interface Extent {
  distance: number;
  duration: number;
}

/** For people. */
export type Texts = Record<keyof Extent, string>;

/** A maneuver, and the drive from there to the next. */
export interface RouteStep extends Extent {
  instruction: string;
  maneuver: {
    type: ManeuverType;
    modifier?: Modifier;
    /** Which exit of a roundabout to take. */
    exit?: number;
    lat: number;
    lon: number;
    bearingBefore: number;
    bearingAfter: number;
  };
  name: string;
  ref?: string;
  /** As signposted, such as "A1, E35: Bologna, Roma". */
  destinations?: string;
  /** The number of a motorway's exit. */
  exits?: string;
  mode: 'driving' | 'ferry';
  drivingSide: 'left' | 'right';
  text: Texts;
  /** Its first and last positions in the route's line. */
  geometryRange: [number, number];
}

export interface Leg extends Extent {
  /** Present when the request says `steps: true`. */
  steps?: RouteStep[];
}

export interface Notice {
  code:
    | 'point_moved'
    | 'approximate'
    | 'diverted'
    | 'route_kept'
    | 'rerouted'
    | 'heading_ignored'
    | 'rules_change'
    | 'trace_broken';
  message: string;
  /** Index of the point that it is about. */
  point?: number;
  source?: number;
  target?: number;
  /** What is behind it. */
  causes?: Cause[];
  /** The ids of the closures behind it. */
  closures?: string[];
  /** Of a diversion, in seconds and in the route's units. */
  extraDuration?: number;
  extraDistance?: number;
  /** When the rules change. */
  at?: string;
  /** Why the current route was given up. */
  cause?: 'blocked' | 'better' | 'off_route';
}

export interface Stats {
  algorithm: Algorithm;
  settled: number;
}

export interface Route extends Extent {
  units: Units;
  /** What was minimized: milliseconds or centimetres, with penalties. Equal across the exact algorithms. */
  cost: number;
  text: Texts;
  /** Of the texts, when the request names one or asks for steps. */
  language?: string;
  tollDistance: number;
  ferryDistance: number;
  motorwayDistance: number;
  /** Absent when the request says `geometry: false`. */
  geometry?: LineString;
  /** OSM ways driven, in order. */
  ways: number[];
  points: RoutePoint[];
  legs: Leg[];
  notices: Notice[];
  /** Present when the request has one. */
  vehicle?: VehicleUsed;
  /** Present when the request says `stats: true`. */
  stats?: Stats;
  /** Present when the request asks for some. There may be fewer, or none. */
  alternatives?: Route[];
  attribution: string;
}

export interface Tour extends Route {
  /** The indexes of the request's points, in the order driven. */
  order: number[];
}

export interface Matrix {
  /** By source, then by target; `null` where there is no route. */
  durations: (number | null)[][];
  distances: (number | null)[][];
  units: Units;
  sources: SnappedPoint[];
  targets: SnappedPoint[];
  notices: Notice[];
  vehicle?: VehicleUsed;
  attribution: string;
}

export interface Isochrone {
  type: 'FeatureCollection';
  /** Largest first, so that each is drawn over the one before. */
  features: {
    type: 'Feature';
    properties: { minutes: number } | { distance: number; units: Units };
    geometry: { type: 'MultiPolygon'; coordinates: [number, number][][][] };
  }[];
  point: SnappedPoint;
  notices: Notice[];
  vehicle?: VehicleUsed;
  attribution: string;
}

export interface NearbyRoad extends SnappedPoint {
  /** The offset again, in the response's units. */
  distance: number;
  way: number;
  node: number;
}

export interface Nearest {
  results: NearbyRoad[];
  units: Units;
  attribution: string;
}

export function snappedPoint(map: RoadMap, { position, road, offsetMeters }: Place): SnappedPoint {
  return {
    lat: position.latE7 / E7,
    lon: position.lonE7 / E7,
    name: map.nameOf(road),
    offsetMeters: Math.round(offsetMeters * 10) / 10,
  };
}
