// Opens a file of stops or trips, and learns its columns and its dialect.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { invalid } from '../../engine/closures/feeds/records.js';
import { messageOf } from '../../engine/errors.js';
import { checkWidth, isFilled, type Row, Spreadsheet, STRAY_QUOTE, utf8Text } from '../../engine/spreadsheet.js';
import { axesOf, Columns, type Ends, ONE_STOP, usualTitles } from './columns.js';
import type { Crs } from './crs.js';
import type { Dialect } from './csv-output.js';
import { madeUpHeader } from './missing-header.js';

const MOST_MEGABYTES = 200;
/** As many as Excel holds. */
const MOST_COLUMNS = 16_384;
const HOW_TO_SAVE = 'In Excel, choose Save As and the type "CSV UTF-8".';

export interface Sheet {
  path: string;
  /** The titles of the user's columns. */
  header: string[];
  columns: Columns;
  dialect: Dialect;
  crs: Crs | undefined;
  rowCount: number;
  /** Parses the rows as they are asked for, so that a long file is never held as cells. */
  rows(): Iterable<Row>;
  /** Throws if the row's cells may not be in their columns. */
  check(row: Row): void;
}

async function readText(path: string): Promise<string> {
  const mostBytes = MOST_MEGABYTES * 1e6;
  const bytes = await buffer(createReadStream(path, { end: mostBytes }));
  if (bytes.length > mostBytes) throw new Error(`The file is over ${MOST_MEGABYTES} MB. Split it.`);
  const text = utf8Text(bytes, HOW_TO_SAVE);
  if (text.trim() === '') throw new Error('The file is empty.');
  return text;
}

function noHeader(ends: Ends, isProjected: boolean): Error {
  const titles = usualTitles(ends, axesOf(isProjected)).join(', ');
  const noun = ends === ONE_STOP ? 'stop' : 'trip';
  return new Error(
    `No columns of coordinates were found. Give a header row with ${titles}, and then one ${noun} a row.`,
  );
}

const filledWidth = (cells: string[]): number => cells.findLastIndex(isFilled) + 1;

function sheetOf(path: string, file: Spreadsheet, ends: Ends, crs: Crs | undefined): Sheet {
  const isProjected = crs?.isProjected ?? false;
  const header =
    file.findHeader((cells) => new Columns(cells, isProjected).score(ends)) ??
    madeUpHeader(file, ends, isProjected) ??
    // Projected numbers without --crs are found too, so that each row can say what is missing.
    madeUpHeader(file, ends, !isProjected);
  if (!header) throw noHeader(ends, isProjected);
  if (header.cells.length > MOST_COLUMNS) throw new Error(`It has over ${MOST_COLUMNS} columns. Remove some.`);
  const columns = new Columns(header.cells, isProjected);
  // In a cell that holds both, as "0,0" does, a comma is no decimal mark.
  const coordinates = ends.map((end) => columns.coordinates(end)).flatMap((axes) => (axes.length > 1 ? axes : []));

  let rowCount = 0;
  let width = filledWidth(header.cells);
  const marks = { '.': 0, ',': 0 };
  for (const { cells } of file.rowsBelow(header)) {
    rowCount++;
    width = Math.max(width, filledWidth(cells.slice(0, header.cells.length)));
    for (const { index } of coordinates) {
      const mark = /^[^.,]*\d([.,])\d+\s*$/.exec(cells[index] ?? '')?.[1];
      if (mark === '.' || mark === ',') marks[mark]++;
    }
  }
  if (rowCount === 0) throw new Error('There are no rows below the header.');

  const { separator } = header;
  // Excel separates with semicolons where the comma is the decimal mark.
  const hasDecimalComma = marks[','] === marks['.'] ? separator === ';' : marks[','] > marks['.'];
  const { hasBom, hasSeparatorLine, newline } = file;
  return {
    path,
    header: header.cells.slice(0, width),
    columns,
    dialect: { separator, hasDecimalComma, hasBom, hasSeparatorLine, newline },
    crs,
    rowCount,
    rows: () => file.rowsBelow(header),
    check({ cells, hasStrayQuote }) {
      if (hasStrayQuote) throw invalid(`It ${STRAY_QUOTE}`);
      checkWidth(cells, header.cells);
    },
  };
}

export async function openSheet(path: string, ends: Ends, crs: Crs | undefined): Promise<Sheet> {
  try {
    return sheetOf(path, new Spreadsheet(await readText(path)), ends, crs);
  } catch (cause) {
    const isMissing = (cause as NodeJS.ErrnoException).code === 'ENOENT';
    throw new Error(`Cannot read ${path}. ${isMissing ? 'There is no such file.' : messageOf(cause)}`, { cause });
  }
}
