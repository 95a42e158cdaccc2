// Reads CSV as spreadsheets save it, whatever its columns mean.
import Papa from 'papaparse';
import { MilepostError } from './errors.js';

const SEPARATORS = [',', ';', '\t', '|'];
const MOST_LINES_TO_HEADER = 100;
const ROWS_AT_A_TIME = 10_000;
/** Each may cost a reading of the rest of the file. */
const MOST_STRAY_QUOTES = 100;

export const STRAY_QUOTE = 'has a stray or unclosed quote. Correct it, or export the file again.';

export interface Row {
  /** As a spreadsheet shows it. */
  number: number;
  cells: string[];
  hasStrayQuote?: boolean;
  /** The file ends in this row, with no line break. */
  isUnended?: boolean;
}

export interface FoundRow extends Row {
  separator: string;
}

export const isFilled = (cell: string): boolean => cell.trim() !== '';

export function utf8Text(bytes: Uint8Array, advice: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new MilepostError('invalid_request', `The file is not UTF-8 text. ${advice}`);
  }
}

export function checkWidth(cells: string[], header: string[]): void {
  if (!cells.slice(header.length).some(isFilled)) return;
  const advice = 'Put quotes around values that hold the separator.';
  throw new MilepostError('invalid_request', `It has more cells than the header. ${advice}`);
}

/** A stray quote would swallow the rows after it, so reading starts afresh on the next line. */
function* rowsOf(text: string, delimiter: string): Generator<Row> {
  let number = 0;
  let strayQuotes = 0;
  for (let rest = text; rest !== '';) {
    const config = { delimiter, newline: '\n', preview: ROWS_AT_A_TIME, fastMode: false } as const;
    const { data, errors, meta } = Papa.parse<string[]>(rest, config);
    const fault = errors.at(0);
    const unended = meta.cursor === rest.length && !rest.endsWith('\n') ? data.at(-1) : undefined;
    for (const cells of data.slice(0, fault?.row)) yield { number: ++number, cells, isUnended: cells === unended };
    if (!fault) {
      rest = rest.slice(meta.cursor);
      continue;
    }
    if (++strayQuotes > MOST_STRAY_QUOTES) {
      const message = `Row ${number + 1}, like ${MOST_STRAY_QUOTES} before it, ${STRAY_QUOTE}`;
      throw new MilepostError('invalid_request', message);
    }
    const start = rest.lastIndexOf('\n', (fault.index ?? 1) - 1) + 1;
    const [line] = rest.slice(start).split('\n', 1);
    yield { number: ++number, cells: line.split(delimiter), hasStrayQuote: true };
    rest = rest.slice(start + line.length + 1);
  }
}

export class Spreadsheet {
  readonly hasBom: boolean;
  readonly hasSeparatorLine: boolean;
  readonly newline: string;
  private readonly text: string;

  constructor(content: string) {
    // Files that were joined have a byte order mark at the start of each part.
    const lines = content.replace(/\r\n?/g, '\n').replace(/^\uFEFF/gm, '');
    // A spreadsheet does not show a "sep=" line, so it is no row.
    this.text = lines.replace(/^"?sep=."?\n/i, '');
    this.hasBom = content.startsWith('\uFEFF');
    this.hasSeparatorLine = this.text.length < lines.length;
    this.newline = content.includes('\r\n') ? '\r\n' : '\n';
  }

  /** The first rows that hold anything, as each possible separator divides them. */
  openings(): FoundRow[][] {
    const opening = this.text.split('\n', MOST_LINES_TO_HEADER).join('\n');
    return SEPARATORS.map((separator) =>
      [...rowsOf(opening, separator)].filter(({ cells }) => cells.some(isFilled)).map((row) => ({ ...row, separator })),
    );
  }

  /** Title rows and decimal commas defeat counting separators, so the separator is the one that reveals a header. */
  findHeader(score: (cells: string[]) => number): FoundRow | undefined {
    const scored = this.openings()
      .flat()
      .map((row) => ({ row, score: row.hasStrayQuote ? 0 : score(row.cells) }));
    return scored.sort((a, b) => b.score - a.score).find((entry) => entry.score > 0)?.row;
  }

  /** Leaves out empty rows and repeats of the header. */
  *rowsBelow(header: FoundRow): Generator<Row> {
    const isRepeat = (cell: string, column: number): boolean => cell.trim() === (header.cells[column] ?? '').trim();
    for (const row of rowsOf(this.text, header.separator)) {
      if (row.number > header.number && row.cells.some(isFilled) && !row.cells.every(isRepeat)) yield row;
    }
  }
}
