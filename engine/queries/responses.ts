import { E7 } from '../geo.js';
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

export interface Leg {
  distance: number;
  duration: number;
}

export interface Notice {
  code: 'point_moved' | 'approximate' | 'diverted' | 'route_kept' | 'rerouted';
  message: string;
  /** Index of the point that it is about. */
  point?: number;
  /** The ids of the closures behind it. */
  closures?: string[];
  /** Of a diversion, in seconds and in the route's units. */
  extraDuration?: number;
  extraDistance?: number;
  /** Why the current route was given up. */
  cause?: 'blocked' | 'better' | 'off_route';
}

export interface Stats {
  algorithm: Algorithm;
  settled: number;
}

export interface Route extends Leg {
  units: Units;
  /** What was minimized: milliseconds or centimetres, with penalties. Equal across the exact algorithms. */
  cost: number;
  text: { distance: string; duration: string };
  /** Absent when the request says `geometry: false`. */
  geometry?: LineString;
  /** OSM ways driven, in order. */
  ways: number[];
  points: SnappedPoint[];
  legs: Leg[];
  notices: Notice[];
  /** Present when the request says `stats: true`. */
  stats?: Stats;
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
