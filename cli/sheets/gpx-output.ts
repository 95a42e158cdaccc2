// Writes GPX 1.1, whose schema fixes the order of elements.
import type { Point } from '../../engine/queries/requests.js';
import type { Route } from '../../engine/queries/responses.js';

export interface Waypoint extends Point {
  name: string;
  /** In ISO 8601. */
  time: string | undefined;
}

/** XML has no way at all to write most control characters. */
const escaped = (text: string): string =>
  text.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, ' ').replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

const element = (name: string, text: string | undefined): string => (text ? `<${name}>${escaped(text)}</${name}>` : '');

/** The schema allows no exponent, which `String` would give near the equator and the prime meridian. */
const position = (lat: number, lon: number): string => `lat="${lat.toFixed(7)}" lon="${lon.toFixed(7)}"`;

export function gpxPoint(tag: 'wpt' | 'rtept', { lat, lon, name, time }: Waypoint): string {
  const utc = time && new Date(time).toISOString().replace('.000', '');
  return `<${tag} ${position(lat, lon)}>${element('time', utc)}${element('name', name)}</${tag}>\n`;
}

export function gpxRoute(name: string, stops: Waypoint[]): string {
  return `<rte>${element('name', name)}\n${stops.map((stop) => gpxPoint('rtept', stop)).join('')}</rte>\n`;
}

export function gpxTrack(name: string, { geometry, text }: Pick<Route, 'geometry' | 'text'>): string {
  const points = geometry?.coordinates.map(([lon, lat]) => `<trkpt ${position(lat, lon)}/>\n`) ?? [];
  const labels = element('name', name) + element('desc', `${text.distance}, ${text.duration}`);
  return `<trk>${labels}<trkseg>\n${points.join('')}</trkseg></trk>\n`;
}

/** The elements must be waypoints, then routes, then tracks. */
export function* gpxDocument(elements: Iterable<string>, attribution: string): Generator<string> {
  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  yield '<gpx version="1.1" creator="Milepost" xmlns="http://www.topografix.com/GPX/1/1">\n';
  yield `<metadata>${element('desc', `Map data ${attribution}`)}</metadata>\n`;
  yield* elements;
  yield '</gpx>\n';
}
