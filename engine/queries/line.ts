import { E7, type Position } from '../geo.js';
import { CLOSE, COMMA, DOT, FOUR_DIGITS, MINUS, OPEN, writeDigits } from './digits.js';
import type { LineString } from './responses.js';

/** `[-179.1234567,-89.1234567],` */
export const MAX_POSITION_BYTES = 27;

function writeDegrees(out: DataView, start: number, degreesE7: number): number {
  let at = start;
  if (degreesE7 < 0) out.setUint8(at++, MINUS);
  const size = Math.abs(degreesE7) | 0;
  const whole = (size / E7) | 0;
  at = writeDigits(out, at, whole, whole < 10 ? 1 : whole < 100 ? 2 : 3);
  const fraction = size - whole * E7;
  const high = (fraction / 10_000) | 0;
  // The point takes the place of the leading zero.
  out.setInt32(at, (FOUR_DIGITS[high] & ~0xff) | DOT, true);
  return writeDigits(out, at + 4, fraction - high * 10_000, 4);
}

/** Writes positions as the items of a JSON array, and returns where they end. */
export function writePositions(
  out: DataView,
  start: number,
  positions: Int32Array,
  first = 0,
  last = positions.length / 2 - 1,
): number {
  let at = start;
  for (let index = 2 * first; index <= 2 * last; index += 2) {
    out.setUint8(at, OPEN);
    at = writeDegrees(out, at + 1, positions[index + 1]);
    out.setUint8(at, COMMA);
    at = writeDegrees(out, at + 1, positions[index]);
    out.setUint16(at, CLOSE | (COMMA << 8), true);
    at += 2;
  }
  return at - 1;
}

/** A route's line, gathered in a buffer that the next route reuses. */
export class Line {
  private positions = new Int32Array(1024);
  private end = 0;

  get pointCount(): number {
    return this.end / 2;
  }

  begin(position: Position): void {
    this.end = 0;
    this.add(position.latE7, position.lonE7);
  }

  /** Leaves out a position that repeats the last. */
  add(latE7: number, lonE7: number): void {
    const { positions, end } = this;
    if (end === 0 || positions[end - 2] !== latE7 || positions[end - 1] !== lonE7) this.append(latE7, lonE7);
  }

  addPoint(pointPosition: Int32Array, point: number): void {
    this.add(pointPosition[2 * point], pointPosition[2 * point + 1]);
  }

  positionAt(index: number): Position {
    return { latE7: this.positions[2 * index], lonE7: this.positions[2 * index + 1] };
  }

  /** Latitudes and longitudes, alternating. Good until the line changes. */
  view(): Int32Array {
    return this.positions.subarray(0, this.end);
  }

  /** GeoJSON needs two positions even in a line of no length. */
  finish(): void {
    if (this.pointCount === 1) this.append(this.positions[0], this.positions[1]);
  }

  toGeoJson(): LineString {
    const coordinates: [number, number][] = [];
    for (let at = 0; at < this.end; at += 2) coordinates.push([this.positions[at + 1] / E7, this.positions[at] / E7]);
    return { type: 'LineString', coordinates };
  }

  private append(latE7: number, lonE7: number): void {
    if (this.end === this.positions.length) {
      const larger = new Int32Array(2 * this.end);
      larger.set(this.positions);
      this.positions = larger;
    }
    this.positions[this.end++] = latE7;
    this.positions[this.end++] = lonE7;
  }
}
