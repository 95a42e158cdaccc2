// Writes CSV in the dialect of the input, so that the spreadsheet that saved one opens the other.
import Papa from 'papaparse';

export interface Dialect {
  separator: string;
  hasDecimalComma: boolean;
  hasBom: boolean;
  hasSeparatorLine: boolean;
  newline: string;
}

export type Cell = string | number | null | undefined;

/** What a spreadsheet would run. Signed numbers, and pairs of them, call nothing. */
const FORMULA = /^(?!\s*[+-][\d\s.,;°]*(?:[ ,;e][+-][\d.,°]+)?$)(?:\s*[=+\-@]|[\t\r])/i;

export function* csvLines(dialect: Dialect, header: string[], rows: Iterable<Cell[]>): Generator<string> {
  const { separator, hasDecimalComma, hasBom, hasSeparatorLine, newline } = dialect;
  const config = { delimiter: separator, escapeFormulae: FORMULA };
  const withComma = (cell: Cell): Cell => (typeof cell === 'number' ? String(cell).replace('.', ',') : cell);
  const line = (cells: Cell[]): string =>
    Papa.unparse([hasDecimalComma ? cells.map(withComma) : cells], config) + newline;
  yield (hasBom ? '\uFEFF' : '') + (hasSeparatorLine ? `sep=${separator}${newline}` : '') + line(header);
  for (const cells of rows) yield line(cells);
}
