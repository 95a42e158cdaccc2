// A line as OSRM's protocol writes it. Positions are latitudes and longitudes in E7, alternating.
import { longitudeScale, METERS_PER_E7 } from '../geo.js';
import { MAX_POSITION_BYTES, writePositions } from '../queries/line.js';
import type { RouteShape } from './api.js';

const E7_PER_STEP = { polyline: 100, polyline6: 10 };
const FIRST_LETTER = 63;
const MORE = 0x20;
const BACKSLASH = 0x5c;
/** A simplified line is true to about a pixel when all of it is on a screen. */
const SCREEN_PIXELS = 1000;
const LEAST_TOLERANCE_E7 = 1 / METERS_PER_E7;

let scratch = Buffer.alloc(0);
let out = new DataView(scratch.buffer);

function makeRoom(count: number): void {
  // A polyline's position takes less, even if all its letters need escaping.
  const bytes = (MAX_POSITION_BYTES + 1) * (count + 1);
  if (bytes <= scratch.length) return;
  scratch = Buffer.alloc(2 * bytes);
  out = new DataView(scratch.buffer);
}

/** `[lon,lat]`, with commas between several. */
export function positionsJson(positions: Int32Array, first: number, last = first): string {
  makeRoom(last - first + 1);
  return scratch.toString('latin1', 0, writePositions(out, 0, positions, first, last));
}

/** Google's encoding, escaped for JSON. */
function polylineText(positions: Int32Array, first: number, last: number, unit: number): string {
  makeRoom(last - first + 1);
  const bytes = scratch;
  let at = 0;
  const perStep = 1 / unit;
  // The last latitude and longitude, which take turns.
  let [before, otherBefore] = [0, 0];
  for (let index = 2 * first; index < 2 * last + 2; index++) {
    const value = Math.floor(positions[index] * perStep + 0.5) | 0;
    const difference = value - before;
    before = otherBefore;
    otherBefore = value;
    let rest = (difference << 1) ^ (difference >> 31);
    for (; rest >= MORE; rest >>>= 5) bytes[at++] = ((rest & (MORE - 1)) | MORE) + FIRST_LETTER;
    if ((bytes[at++] = rest + FIRST_LETTER) === BACKSLASH) bytes[at++] = BACKSLASH;
  }
  return bytes.toString('latin1', 0, at);
}

export function geometryJson(
  positions: Int32Array,
  first: number,
  last: number,
  format: RouteShape['geometries'],
): string {
  if (first === last) {
    // A line needs two positions, even if it has no length.
    const [lat, lon] = [positions[2 * first], positions[2 * first + 1]];
    return geometryJson(Int32Array.of(lat, lon, lat, lon), 0, 1, format);
  }
  if (format === 'geojson') return `{"type":"LineString","coordinates":[${positionsJson(positions, first, last)}]}`;
  return `"${polylineText(positions, first, last, E7_PER_STEP[format])}"`;
}

function extentOf(positions: Int32Array, scale: number): number {
  let [south, north, west, east] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let at = 0; at < positions.length; at += 2) {
    south = Math.min(south, positions[at]);
    north = Math.max(north, positions[at]);
    west = Math.min(west, positions[at + 1]);
    east = Math.max(east, positions[at + 1]);
  }
  return Math.max(north - south, (east - west) * scale);
}

/** The position between two that lies furthest from the segment that joins them, if that is over the tolerance. */
function furthest(
  positions: Int32Array,
  first: number,
  last: number,
  scale: number,
  tolerance: number,
): number | undefined {
  const [lat, lon] = [positions[2 * first], positions[2 * first + 1]];
  const spanNorth = positions[2 * last] - lat;
  const spanEast = (positions[2 * last + 1] - lon) * scale;
  const perSquare = 1 / (spanNorth * spanNorth + spanEast * spanEast || 1);
  let most = tolerance * tolerance;
  let found: number | undefined;
  for (let index = first + 1; index < last; index++) {
    const north = positions[2 * index] - lat;
    const east = (positions[2 * index + 1] - lon) * scale;
    const along = Math.min(1, Math.max(0, (north * spanNorth + east * spanEast) * perSquare));
    const offNorth = north - along * spanNorth;
    const offEast = east - along * spanEast;
    const square = offNorth * offNorth + offEast * offEast;
    if (square > most) {
      most = square;
      found = index;
    }
  }
  return found;
}

/** By Douglas and Peucker. It keeps the stops, because clients look for them in the line. */
export function simplified(positions: Int32Array, stops: number[]): Int32Array {
  const scale = longitudeScale(positions[0]);
  const tolerance = Math.max(extentOf(positions, scale) / SCREEN_PIXELS, LEAST_TOLERANCE_E7);
  const kept = [positions[0], positions[1]];
  const ahead = stops.toReversed();
  for (let last = 0; ahead.length > 0;) {
    const next = ahead[ahead.length - 1];
    const between = furthest(positions, last, next, scale, tolerance);
    if (between !== undefined) ahead.push(between);
    else {
      if (next > last) kept.push(positions[2 * next], positions[2 * next + 1]);
      last = ahead.pop() as number;
    }
  }
  return new Int32Array(kept);
}
