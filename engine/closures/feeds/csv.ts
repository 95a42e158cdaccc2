// Reads a CSV feed: one closure a row.
import { checkWidth, type Row, Spreadsheet, STRAY_QUOTE } from '../../spreadsheet.js';
import type { FeedRecord } from './feed.js';
import { fieldNamed } from './field-names.js';
import { FieldReader, type NamedValues } from './named-fields.js';
import { checkRecordCount, invalid, readRecords } from './records.js';

/** How many known columns a row names, or 0 if they give no place. */
function headerScore(cells: string[]): number {
  const fields = new Set(cells.flatMap((cell) => fieldNamed(cell)?.field ?? []));
  return fields.has('way') || fields.has('geometry') || (fields.has('lat') && fields.has('lon')) ? fields.size : 0;
}

export function readCsv(content: string): FeedRecord[] {
  const sheet = new Spreadsheet(content);
  const headerRow = sheet.findHeader(headerScore);
  if (!headerRow) {
    throw invalid(
      'The file is not GeoJSON, CIFS, WZDx or DATEX II, and as CSV it has no place column. ' +
        'Give a header row with "way", "lat" and "lon", or "geometry".',
    );
  }
  const header = headerRow.cells;
  const filled: Row[] = [];
  for (const row of sheet.rowsBelow(headerRow)) {
    if (row.hasStrayQuote) throw invalid(`Row ${row.number} of the CSV ${STRAY_QUOTE}`);
    checkRecordCount(filled.push(row));
  }
  const rows = filled.map((row) => ({
    ...row,
    values: row.cells.map((cell, column): NamedValues[number] => [header[column] ?? '', cell]),
  }));
  const reader = new FieldReader(rows.map(({ values }) => values));
  return readRecords(rows, ({ cells, number, isUnended, values }) => ({
    id: reader.idOf(values),
    where: `row ${number}`,
    read: () => {
      checkWidth(cells, header);
      // The missing cells may have held the limit that keeps the road open.
      if (isUnended && cells.length < header.length) {
        throw invalid('The file ends in the middle of this row. Complete the row, or export the file again.');
      }
      return reader.closuresOf(values);
    },
  }));
}
