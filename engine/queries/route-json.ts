import { type Line, MAX_POSITION_BYTES } from './line.js';
import type { Route } from './responses.js';

const GEOMETRY_START = ',"geometry":{"type":"LineString","coordinates":[';
const GEOMETRY_END = ']}}';
const MAX_UTF8_BYTES_PER_UNIT = 3;

/** The route as UTF-8 JSON, with its line written straight from integers. */
export function routeJson(route: Route, line: Line | undefined): Buffer {
  const json = JSON.stringify(route);
  if (!line) return Buffer.from(json);
  const frameBytes = MAX_UTF8_BYTES_PER_UNIT * json.length + GEOMETRY_START.length + GEOMETRY_END.length;
  const buffer = Buffer.allocUnsafe(frameBytes + MAX_POSITION_BYTES * line.pointCount);
  let end = buffer.write(json) - '}'.length;
  end += buffer.write(GEOMETRY_START, end);
  end = line.writeJson(buffer, end);
  end += buffer.write(GEOMETRY_END, end);
  return buffer.subarray(0, end);
}
