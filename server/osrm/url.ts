// Takes apart /{service}/v1/{profile}/{coordinates}[.json]?options.
import polyline from '@googlemaps/polyline-codec';
import type { Point } from '../../engine/queries/requests.js';
import { quote, unknownField } from '../../engine/queries/validate.js';
import { OsrmFault } from './fault.js';

const PATH = /^\/([^/]+)\/v(\d+)\/([^/]+)\/(.+?)(?:\.(json|flatbuffers))?$/s;
const POLYLINE = /^polyline(6?)\(((?:[_-~]{0,6}[?-^])+)\)$/;
const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

export const numberOf = (text: string | undefined): number =>
  text !== undefined && NUMBER.test(text) ? Number(text) : NaN;

function readPoints(text: string): Point[] {
  const encoded = text.startsWith('p') ? POLYLINE.exec(text) : null;
  if (encoded) return polyline.decode(encoded[2], encoded[1] ? 6 : 5).map(([lat, lon]) => ({ lat, lon }));
  return text.split(';').map((pair) => {
    const comma = pair.indexOf(',');
    const point = { lat: numberOf(pair.slice(comma + 1)), lon: numberOf(comma < 0 ? '' : pair.slice(0, comma)) };
    if (Number.isNaN(point.lat + point.lon))
      throw new OsrmFault(
        'InvalidQuery',
        `${quote(pair)} is not a coordinate. Give longitude,latitude with ; between points.`,
      );
    return point;
  });
}

function inRange(points: Point[]): Point[] {
  if (points.every(({ lat, lon }) => Math.abs(lat) <= 90 && Math.abs(lon) <= 180)) return points;
  throw new OsrmFault('InvalidValue', 'Invalid coordinate value. Longitude comes first.');
}

export class OsrmUrl {
  readonly service: string;
  readonly profile: string;
  private readonly coordinates: string;
  private lazyPoints?: Point[];
  /** Those not yet taken. */
  private readonly options: Map<string, string>;
  private readonly asked: string[] = [];

  constructor(url: string) {
    // A polyline may hold a "?", which clients do not all escape.
    const start = url.indexOf('?', /\/polyline6?\(/.test(url) ? url.indexOf(')') : 0);
    const path = start < 0 ? url : url.slice(0, start);
    const match = PATH.exec(path.includes('%') ? decodeURIComponent(path) : path);
    if (!match) throw new OsrmFault('InvalidUrl', 'Give /{service}/v1/{profile}/{coordinates}.');
    if (match[2] !== '1') throw new OsrmFault('InvalidVersion', 'The only version is v1.');
    if (match[5] === 'flatbuffers') throw new OsrmFault('NotImplemented', 'Replies are JSON only.');
    [this.service, this.profile, this.coordinates] = [match[1], match[3], match[4]];
    this.options = new Map(start < 0 ? undefined : new URLSearchParams(url.slice(start)));
  }

  /** Read on first use, so that an unknown service is not blamed on what follows it. */
  get points(): Point[] {
    return (this.lazyPoints ??= inRange(readPoints(this.coordinates)));
  }

  take(name: string): string | undefined {
    const text = this.options.get(name);
    this.options.delete(name);
    this.asked.push(name);
    return text;
  }

  /** The first is the default. */
  choice<const Values extends readonly string[]>(name: string, values: Values): Values[number] {
    const text = this.take(name) ?? values[0];
    if (!values.includes(text)) throw new OsrmFault('InvalidQuery', `${name}: Give one of: ${values.join(', ')}.`);
    return text;
  }

  flag(name: string, otherwise: boolean): boolean {
    return this.choice(name, otherwise ? ['true', 'false'] : ['false', 'true']) === 'true';
  }

  positive(name: string): number | undefined {
    const text = this.take(name);
    if (text !== undefined && !(numberOf(text) > 0 && numberOf(text) < Infinity))
      throw new OsrmFault('InvalidOptions', `${name}: Give a number above 0.`);
    return text === undefined ? undefined : numberOf(text);
  }

  /** Of coordinates. Undefined for all of them. */
  indexes(name: string): number[] | undefined {
    const text = this.take(name);
    if (text === undefined || text === 'all') return undefined;
    const indexes = text.split(';').map(numberOf);
    if (indexes.every((index) => Number.isInteger(index) && index >= 0 && index < this.points.length)) return indexes;
    throw new OsrmFault(
      'InvalidOptions',
      `${name}: Give indexes from 0 to ${this.points.length - 1}, with ; between them.`,
    );
  }

  /** Gives each point the fields that its own item makes. `read` returns undefined for one that it cannot read. */
  forEachPoint(name: string, expected: string, read: (item: string) => object | undefined): void {
    const items = this.take(name)?.split(';');
    if (!items?.some(Boolean)) return;
    if (items.length !== this.points.length)
      throw new OsrmFault('InvalidOptions', `${name}: Give one for each of the ${this.points.length} coordinates.`);
    items.forEach((item, index) => {
      const fields = item ? read(item) : {};
      if (!fields) throw new OsrmFault('InvalidOptions', `${name}: Give ${expected}, not ${quote(item)}.`);
      Object.assign(this.points[index], fields);
    });
  }

  /** An option that nothing has taken might have changed the answer. */
  refuseTheRest(): void {
    for (const name of this.options.keys()) throw new OsrmFault('InvalidQuery', unknownField(name, this.asked));
  }
}
