// Reads CSV as spreadsheets save it.
import Papa from 'papaparse';
import type { FeedRecord } from './feed.js';
import { fieldNamed } from './field-names.js';
import { FieldReader, type NamedValues } from './named-fields.js';
import { checkRecordCount, invalid, readRecords } from './records.js';

const SEPARATORS = [',', ';', '\t', '|'];
const MOST_ROWS_TO_HEADER = 50;

/** How many known columns a row names, or 0 if they give no place. */
function headerScore(cells: string[]): number {
  const fields = new Set(cells.flatMap((cell) => fieldNamed(cell)?.field ?? []));
  return fields.has('way') || fields.has('geometry') || (fields.has('lat') && fields.has('lon')) ? fields.size : 0;
}

/** Title rows and decimal commas defeat counting separators, so the separator is the one that reveals a header. */
function findHeader(text: string): { delimiter: string; index: number } {
  const best = SEPARATORS.flatMap((delimiter) =>
    Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: MOST_ROWS_TO_HEADER }).data.map((cells, index) => ({
      delimiter,
      index,
      score: headerScore(cells),
    })),
  ).reduce((a, b) => (b.score > a.score ? b : a), { delimiter: '', index: 0, score: 0 });
  if (best.score > 0) return best;
  throw invalid(
    'The file is not GeoJSON, CIFS, WZDx or DATEX II, and as CSV it has no place column. ' +
      'Give a header row with "way", "lat" and "lon", or "geometry".',
  );
}

export function readCsv(content: string): FeedRecord[] {
  // A spreadsheet does not show a "sep=" line, so it is no row.
  const text = content.replace(/\r\n?/g, '\n').replace(/^sep=.\n/i, '');
  const { delimiter, index } = findHeader(text);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  if (errors.length > 0) {
    throw invalid(
      `Row ${(errors[0].row ?? 0) + 1} of the CSV has a stray or unclosed quote. Correct it, or export the file again.`,
    );
  }
  const header = data[index];
  const headerLine = header.join();
  const filled = data
    .map((cells, row) => ({ cells, number: row + 1 }))
    .filter(({ cells, number }) => number > index && cells.some((cell) => cell.trim()) && cells.join() !== headerLine);
  checkRecordCount(filled.length);
  const rows = filled.map((row) => ({
    ...row,
    values: row.cells.map((cell, column): NamedValues[number] => [header[column] ?? '', cell]),
  }));
  const reader = new FieldReader(rows.map(({ values }) => values));
  return readRecords(rows, ({ cells, number, values }) => ({
    id: reader.idOf(values),
    where: `row ${number}`,
    read: () => {
      if (cells.slice(header.length).some((cell) => cell.trim())) {
        throw invalid('It has more cells than the header. Put quotes around values that hold the separator.');
      }
      // The missing cells may have held the limit that keeps the road open.
      if (number === data.length && cells.length < header.length) {
        throw invalid('The file ends in the middle of this row. Complete the row, or export the file again.');
      }
      return reader.closuresOf(values);
    },
  }));
}
