// Positions are WGS 84 in units of 1e-7 degrees ("E7"), OpenStreetMap's own precision, so they fit an Int32Array.

export const E7 = 1e7;
export const HALF_TURN_E7 = 180 * E7;
/** Mean radius of the WGS 84 ellipsoid. */
const EARTH_RADIUS_METERS = 6_371_008.8;
const RADIANS_PER_E7 = Math.PI / HALF_TURN_E7;
/** Along a meridian. */
export const METERS_PER_E7 = EARTH_RADIUS_METERS * RADIANS_PER_E7;

export interface Position {
  readonly latE7: number;
  readonly lonE7: number;
}

export function toPosition({ lat, lon }: { lat: number; lon: number }): Position {
  return { latE7: Math.round(lat * E7), lonE7: Math.round(lon * E7) };
}

/** How much shorter a degree of longitude is than a degree of latitude. */
export function longitudeScale(latE7: number): number {
  return Math.cos(latE7 * RADIANS_PER_E7);
}

/** Brings a longitude, or the difference of two, into -180..180 degrees. */
export function wrapLongitude(lonE7: number): number {
  if (lonE7 > HALF_TURN_E7) return lonE7 - 2 * HALF_TURN_E7;
  return lonE7 < -HALF_TURN_E7 ? lonE7 + 2 * HALF_TURN_E7 : lonE7;
}

/** Below this many radians (some 120 km), three terms of a series are as exact as `Math`, and several times faster. */
const SMALL_ANGLE = 0.01;

function sine(x: number): number {
  const square = x * x;
  return Math.abs(x) < SMALL_ANGLE ? x * (1 - square * (1 / 6 - square / 120)) : Math.sin(x);
}

function arcsine(x: number): number {
  const square = x * x;
  return x < SMALL_ANGLE ? x * (1 + square * (1 / 6 + (square * 3) / 40)) : Math.asin(Math.min(1, x));
}

/** A caller that measures to one place again and again can pass that place's `scaleB`. */
export function haversineMeters(
  latA: number,
  lonA: number,
  latB: number,
  lonB: number,
  scaleB = longitudeScale(latB),
): number {
  const sinLat = sine((latB - latA) * (RADIANS_PER_E7 / 2));
  const sinLon = sine(wrapLongitude(lonB - lonA) * (RADIANS_PER_E7 / 2));
  const haversine = sinLat * sinLat + longitudeScale(latA) * scaleB * sinLon * sinLon;
  return 2 * EARTH_RADIUS_METERS * arcsine(Math.sqrt(haversine));
}

/** Degrees clockwise from north, in -180..180, between nearby positions. */
export function bearingDegrees(latA: number, lonA: number, latB: number, lonB: number): number {
  return (Math.atan2(wrapLongitude(lonB - lonA) * longitudeScale(latA), latB - latA) * 180) / Math.PI;
}
