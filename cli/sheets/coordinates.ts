// Reads coordinates as people and spreadsheets write them.
import { invalid } from '../../engine/closures/feeds/records.js';
import { badValue } from '../../engine/closures/feeds/values.js';
import type { Point } from '../../engine/queries/requests.js';
import { valueFromText } from '../../engine/queries/typed-text.js';
import type { Crs } from './crs.js';

const LONGEST_CELL = 80;
/** Thousands are marked by a space or an apostrophe, or by a mark that repeats or that the other mark follows. */
const GROUPED = /^[+-]?\d{1,3}(?:([ '’])|([.,])(?=\d{3}[.,]))\d{3}(?:\1\2\d{3})*(?:(?!\1\2)[.,]\d+)?$/;
const ANGLE = /^([NSEW])? ?(-)?([\d.,]+) ?(?:[°º] ?(?:([\d.,]+) ?['′’] ?(?:([\d.,]+) ?(?:["″”]|''))?)?)? ?([NSEW])?$/i;
/** In the order that keeps decimal commas whole. */
const BETWEEN_COORDINATES = [';', ', ', ',', ' '];
/** Above a mistyped degree, and below nearly all projected coordinates. */
const LEAST_PROJECTED = 1000;

/** East Asian keyboards type full-width digits. */
function tidy(cell: string): string {
  const text = cell.trim().replace(/[！-～]/g, (wide) => wide.normalize('NFKC'));
  return text.replace(/\s+/g, ' ').replaceAll('−', '-');
}

export function numberIn(cell: string): number | undefined {
  const text = tidy(cell);
  const groupMark = GROUPED.exec(text)?.slice(1).join('');
  const value = valueFromText((groupMark ? text.replaceAll(groupMark, '') : text).replace(',', '.'));
  return typeof value === 'number' ? value : undefined;
}

/** Such as 60.17° N or 60°10'12"N. `hemispheres` are the letters that may go with it. */
function angleIn(cell: string, hemispheres: string): number | undefined {
  const parts: (string | undefined)[] = ANGLE.exec(tidy(cell)) ?? [];
  const [, before, minus, whole = '', minutes = '0', seconds = '0', after] = parts;
  const letter = (before ?? after ?? '').toUpperCase();
  const [degrees, ...sixtieths] = [whole, minutes, seconds].map((part) => numberIn(part) ?? NaN);
  if (Number.isNaN(degrees) || !sixtieths.every((part) => part < 60) || !hemispheres.includes(letter)) return undefined;
  const angle = degrees + sixtieths[0] / 60 + sixtieths[1] / 3600;
  return minus || letter === 'S' || letter === 'W' ? -angle : angle;
}

export function coordinateIn(cell: string, hemispheres = 'NSEW'): number | undefined {
  return cell.length > LONGEST_CELL ? undefined : (numberIn(cell) ?? angleIn(cell, hemispheres));
}

/** The two coordinates of a cell such as "60.17, 24.94". */
export function halvesOf(cell: string): string[] | undefined {
  const text = tidy(cell).replace(/^[([](.*)[)\]]$/, '$1');
  return BETWEEN_COORDINATES.map((mark) => text.split(mark)).find(
    (halves) => halves.length === 2 && halves.every((half) => coordinateIn(half) !== undefined),
  );
}

export function readCoordinate(title: string, cell: string, hemispheres: string): number {
  const coordinate = coordinateIn(cell, hemispheres);
  if (coordinate === undefined) throw badValue(title, cell, 'Give a coordinate, such as 60.17.');
  return coordinate;
}

export const looksProjected = (coordinate: number): boolean => Math.abs(coordinate) >= LEAST_PROJECTED;
const isOnEarth = ({ lat, lon }: Point): boolean => Math.abs(lat) <= 90 && Math.abs(lon) <= 180;

export function pointAt(north: number, east: number, crs: Crs | undefined): Point {
  const given = { lat: north, lon: east };
  if (crs?.isProjected && isOnEarth(given)) {
    throw invalid(`${north},${east} looks like latitude and longitude. Leave out --crs.`);
  }
  const point = crs ? crs.toPoint(east, north) : given;
  if (point && isOnEarth(point)) return point;
  if (crs) throw invalid(`x ${east}, y ${north} is outside the system given with --crs.`);
  throw invalid(
    looksProjected(north) || looksProjected(east)
      ? `${north} and ${east} are not degrees. If they are projected, name their system, such as --crs EPSG:32635.`
      : `${north},${east} is not a point. Latitude is from -90 to 90, and longitude from -180 to 180.`,
  );
}
