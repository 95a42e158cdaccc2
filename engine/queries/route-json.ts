import { COMMA, MINUS, writeDigits, writeWhole } from './digits.js';
import { type Line, MAX_POSITION_BYTES, writePositions } from './line.js';
import type { Route } from './responses.js';

const WAYS_START = Buffer.from(',"ways":[');
const GEOMETRY_START = Buffer.from('],"geometry":{"type":"LineString","coordinates":[');
const [END, END_WITH_GEOMETRY] = [Buffer.from(']}'), Buffer.from(']}}')];
const FRAME_BYTES = 80;
const MAX_UTF8_BYTES_PER_UNIT = 3;
/** `-9007199254740991,` */
const MAX_WAY_BYTES = 18;

let scratch = Buffer.alloc(0);
let out = new DataView(scratch.buffer);

function writeBytes(at: number, bytes: Buffer): number {
  scratch.set(bytes, at);
  return at + bytes.length;
}

function writeWays(start: number, ways: number[]): number {
  let at = start;
  for (const way of ways) {
    if (way < 0) out.setUint8(at++, MINUS);
    const size = Math.abs(way);
    if (size < 1e8) {
      at = writeWhole(out, at, size | 0);
    } else {
      const high = Math.floor(size / 1e8);
      const low = (size - high * 1e8) | 0;
      at = writeDigits(out, writeDigits(out, writeWhole(out, at, high | 0), (low / 10_000) | 0, 4), low % 10_000, 4);
    }
    out.setUint8(at++, COMMA);
  }
  return ways.length > 0 ? at - 1 : at;
}

/** The route as UTF-8 JSON, with its ways and its line written straight from integers. It takes the ways out of the route. */
export function routeJson(route: Route, line: Line | undefined): Buffer {
  const { ways } = route;
  (route as Partial<Route>).ways = undefined;
  const json = JSON.stringify(route);
  const lineBytes = MAX_POSITION_BYTES * (line?.pointCount ?? 0);
  const mostBytes = FRAME_BYTES + MAX_UTF8_BYTES_PER_UNIT * json.length + MAX_WAY_BYTES * ways.length + lineBytes;
  if (mostBytes > scratch.length) {
    scratch = Buffer.alloc(2 * mostBytes);
    out = new DataView(scratch.buffer);
  }

  const at = writeWays(writeBytes(scratch.write(json) - '}'.length, WAYS_START), ways);
  const end = line
    ? writeBytes(writePositions(out, writeBytes(at, GEOMETRY_START), line.view()), END_WITH_GEOMETRY)
    : writeBytes(at, END);
  return Buffer.from(scratch.subarray(0, end));
}
