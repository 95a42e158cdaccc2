// Reads a GPX file as a stream of tags, because a day's track would make a large tree.
import { createRequire } from 'node:module';
import type * as Saxes from 'saxes';
import { messageOf, MilepostError } from '../errors.js';
import { quote } from '../queries/validate.js';
import { MAX_FIXES, type TracePoint } from './request.js';

const invalid = (message: string): MilepostError => new MilepostError('invalid_request', `gpx: ${message}`);

/** Only numbers and times are read, so names in another encoding do no harm. */
const textOf = (content: Uint8Array | string): string =>
  (typeof content === 'string' ? content : new TextDecoder().decode(content)).trimStart();

/** Whether a file or a body starts as XML does, and so is not JSON. */
export const isXml = (content: Uint8Array): boolean => textOf(content.subarray(0, 1024)).startsWith('<');

function degrees({ attributes }: Saxes.SaxesTagPlain, name: string, most: number, line: number): number {
  const text = name in attributes ? attributes[name] : '';
  if (text.trim() !== '' && Math.abs(Number(text)) <= most) return Number(text);
  throw invalid(`On line ${line}, "${name}" is ${quote(text)}. Give a number from -${most} to ${most}.`);
}

/** GPX's times are UTC, whether or not they say so. */
const inUtc = (time: string): string => (/[T ][\d:.,]+$/i.test(time) ? `${time}Z` : time);

/** The points of all tracks in order or, if there are none, of all routes. */
export function readGpx(content: Uint8Array | string): TracePoint[] {
  // Loaded here, because every command that routes imports this file.
  const parser = new (createRequire(import.meta.url)('saxes') as typeof Saxes).SaxesParser();
  const found = { trkpt: [] as TracePoint[], rtept: [] as TracePoint[] };
  const open: { name: string; point?: TracePoint }[] = [];
  let text = '';
  parser.on('opentag', (tag) => {
    const name = tag.name.slice(tag.name.indexOf(':') + 1);
    if (open.length === 0 && name !== 'gpx') throw invalid(`The XML has the root ${quote(name)}. Give a GPX file.`);
    let point: TracePoint | undefined;
    if (name === 'trkpt' || name === 'rtept') {
      point = { lat: degrees(tag, 'lat', 90, parser.line), lon: degrees(tag, 'lon', 180, parser.line) };
      if (found[name].push(point) > MAX_FIXES)
        throw new MilepostError('too_large', `gpx: Give at most ${MAX_FIXES} points.`);
    }
    open.push({ name, point });
    text = '';
  });
  for (const event of ['text', 'cdata'] as const) parser.on(event, (more: string) => (text += more));
  parser.on('closetag', () => {
    const isTime = open.pop()?.name === 'time';
    const point = open.at(-1)?.point;
    if (isTime && point && text.trim()) point.time = inUtc(text.trim());
  });
  parser.on('error', (error) => {
    throw invalid(`The XML is malformed or cut off (${messageOf(error)}). Export it again, as UTF-8.`);
  });
  parser.write(textOf(content)).close();
  const points = found.trkpt.length > 0 ? found.trkpt : found.rtept;
  if (points.length < 2) throw invalid('Give a track or a route with at least 2 points. Waypoints are not read.');
  return points;
}

/** A request with its GPX turned into points, by which a map can be picked. Any other request comes back as it is. */
export function withGpxRead<Request>(request: Request): Request {
  const { gpx, ...rest } = Object(request) as Record<string, unknown>;
  const isReadable = (typeof gpx === 'string' || gpx instanceof Uint8Array) && rest.points === undefined;
  return isReadable ? ({ ...rest, points: readGpx(gpx) } as Request) : request;
}
