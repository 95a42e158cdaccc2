// Reads a row's cells as the parts of a request. Each reader finds its columns once, and throws for a bad row.
import { readDate, settledOrder } from '../../engine/closures/feeds/date-text.js';
import { readFlag } from '../../engine/closures/feeds/field-values.js';
import { badValue } from '../../engine/closures/feeds/values.js';
import type { Point } from '../../engine/queries/requests.js';
import { quote } from '../../engine/queries/validate.js';
import type { Row } from '../../engine/spreadsheet.js';
import { type End, secondsIn } from './column-names.js';
import type { Column } from './columns.js';
import { halvesOf, numberIn, pointAt, readCoordinate } from './coordinates.js';
import type { Sheet } from './sheet.js';

export type StopPoint = Point & { heading?: number; kerbside?: boolean; stopSeconds?: number };
export type Reader<Value> = (row: Row) => Value;

/** What Excel writes for TRUE and FALSE in other languages, and what people write there. */
const YES = /^(wahr|waar|vrai|verdadero|verdadeiro|vero|tosi|sant|sann|sand|prawda|ja|oui|s[iíì]|sim|kyllä|tak)$/i;
const NO = /^(falsch|onwaar|faux|falso|epätosi|falskt?|usann|fałsz|nein|nee|nej|nei|non|não|ei|nie)$/i;
const CLOCK_ALONE = /^\d\d?[:.]\d\d(?:[:.]\d\d)?(?: ?[AP]M)?$/i;

const cellOf = ({ cells }: Row, column: Column | undefined): string => (column && cells.at(column.index))?.trim() ?? '';

export function nameReader({ columns }: Sheet): Reader<string> {
  const column = columns.name();
  return (row) => cellOf(row, column) || `Row ${row.number}`;
}

function positionReader({ columns, crs }: Sheet, end: End | undefined): Reader<Point> {
  const found = columns.coordinates(end);
  const [north, east = north] = found;
  const isEastFirst = north.field === 'reversedPoint' || crs?.isProjected;
  const split = (cell: string): string[] => {
    const halves = halvesOf(cell);
    if (!halves) throw badValue(north.title, cell, 'Give two coordinates, such as 60.17, 24.94.');
    return isEastFirst ? halves.reverse() : halves;
  };
  return (row) => {
    const cells = north === east ? split(cellOf(row, north)) : found.map((column) => cellOf(row, column));
    return pointAt(readCoordinate(north.title, cells[0], 'NS'), readCoordinate(east.title, cells[1], 'EW'), crs);
  };
}

function readHeading(title: string, cell: string): number {
  const heading = numberIn(cell.replace(/°$/, '')) ?? NaN;
  if (heading >= 0 && heading <= 360) return heading;
  throw badValue(title, cell, 'Give degrees from north, from 0 to 360.');
}

export function pointReader(sheet: Sheet, end?: End): Reader<StopPoint> {
  const readPosition = positionReader(sheet, end);
  const heading = sheet.columns.only('heading', end);
  const kerbside = sheet.columns.only('kerbside', end);
  return (row) => {
    sheet.check(row);
    const point: StopPoint = readPosition(row);
    const [degrees, flag] = [cellOf(row, heading), cellOf(row, kerbside)];
    if (heading && degrees) point.heading = readHeading(heading.title, degrees);
    if (kerbside && flag) point.kerbside = YES.test(flag) || (!NO.test(flag) && readFlag(kerbside.title, flag));
    return point;
  };
}

/** A unit in the cell, as in "5 min", overrides the header's. */
function readStopSeconds({ title, seconds }: Column, cell: string): number {
  const unitAt = cell.search(/\p{L}|$/u);
  const [digits, unit] = [cell.slice(0, unitAt).trim(), cell.slice(unitAt)];
  if (!unit && !seconds) throw new Error(`The column ${quote(title)} has no unit. Add "(min)" or "(s)" to its name.`);
  const scale = unit ? secondsIn(unit) : seconds;
  if (scale === 1 && /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) {
    throw badValue(title, cell, 'It could hold thousands or decimals. Give whole seconds, in digits only.');
  }
  const amount = (numberIn(digits) ?? NaN) * (scale ?? NaN);
  if (amount >= 0) return Math.round(amount);
  throw badValue(title, cell, `Give a number of ${seconds === 1 ? 'seconds' : 'minutes'}.`);
}

export function timedPointReader(sheet: Sheet): Reader<StopPoint> {
  const readPoint = pointReader(sheet);
  const column = sheet.columns.only('stopTime');
  return (row) => {
    const point = readPoint(row);
    const cell = cellOf(row, column);
    return column && cell ? { ...point, stopSeconds: readStopSeconds(column, cell) } : point;
  };
}

/** The time may have its date in a column of its own. */
export function departureReader(sheet: Sheet): Reader<string | undefined> {
  const departure = sheet.columns.only('departure');
  if (!departure) return () => undefined;
  const textOf = (row: Row): string => {
    const cell = cellOf(row, departure);
    return CLOCK_ALONE.test(cell) ? `${cellOf(row, sheet.columns.only('date'))} ${cell}`.trim() : cell;
  };
  const order = settledOrder(Array.from(sheet.rows(), textOf));
  return (row) => {
    const text = textOf(row);
    return text === '' ? undefined : readDate(departure.title, text, order);
  };
}
