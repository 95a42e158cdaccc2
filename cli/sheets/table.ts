// The user's columns with Milepost's after them, as rows of CSV or as JSON objects.
import { isFilled, type Row } from '../../engine/spreadsheet.js';
import { type Cell, csvLines } from './csv-output.js';
import type { Sheet } from './sheet.js';

export interface TableRow {
  row: Row;
  added: Cell[];
}

/** A repeated title gets a number, so that no column hides another. */
function distinct(titles: string[]): string[] {
  const copies = new Map<string, number>();
  return titles.map((title, index) => {
    const stem = title.trim() || `column_${index + 1}`;
    let name = stem;
    let copy = copies.get(stem) ?? 1;
    while (copies.has(name)) name = `${stem}_${++copy}`;
    copies.set(name, 1).set(stem, copy);
    return name;
  });
}

export class Table {
  private readonly names: string[];

  constructor(
    private readonly sheet: Sheet,
    addedTitles: string[],
  ) {
    this.names = distinct([...sheet.header, ...addedTitles]);
  }

  csv(rows: Iterable<TableRow>): Iterable<string> {
    const { dialect, header } = this.sheet;
    return csvLines(dialect, [...header, ...this.names.slice(header.length)], this.csvRows(rows));
  }

  properties({ row, added }: TableRow): Record<string, Cell> {
    return Object.fromEntries(this.cells({ row, added }).map((cell, index) => [this.names[index], cell ?? null]));
  }

  private cells({ row, added }: TableRow): Cell[] {
    return [...this.sheet.header.map((_, column) => row.cells[column] ?? ''), ...added];
  }

  /** A bad row's surplus cells go last, so that they are kept and the added columns stay in line. */
  private *csvRows(rows: Iterable<TableRow>): Generator<Cell[]> {
    for (const entry of rows) {
      yield [...this.cells(entry), ...entry.row.cells.slice(this.sheet.header.length).filter(isFilled)];
    }
  }
}
