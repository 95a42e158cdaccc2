// Makes up a header for a file without one, if its first row leaves no doubt about which cells are coordinates.
import type { FoundRow, Spreadsheet } from '../../engine/spreadsheet.js';
import { axesOf, type Ends, usualTitles } from './columns.js';
import { coordinateIn, halvesOf, looksProjected, numberIn } from './coordinates.js';

/** A whole number is more likely an id, unless coordinates are projected. */
function isCoordinate(cell: string, isProjected: boolean): boolean {
  const value = coordinateIn(cell);
  return value !== undefined && (isProjected ? looksProjected(value) : /[.,°]/.test(cell));
}

function titlesFor(cells: string[], ends: Ends, isProjected: boolean): string[] | undefined {
  const indexesOf = (test: (cell: string) => boolean | undefined): number[] =>
    cells.flatMap((cell, index) => (test(cell) ? index : []));
  const singles = indexesOf((cell) => isCoordinate(cell, isProjected));
  const pairs = indexesOf((cell) => halvesOf(cell)?.every((half) => isCoordinate(half, isProjected)));
  const [indexes, fields] = pairs.length > 0 ? [pairs, ['coordinates']] : [singles, axesOf(isProjected)];
  const titles = usualTitles(ends, fields);
  if (indexes.length !== titles.length) return undefined;
  const name = indexesOf((cell) => /\p{L}/u.test(cell) && numberIn(cell) === undefined).find(
    (index) => !indexes.includes(index),
  );
  return cells.map((_, index) => titles[indexes.indexOf(index)] ?? (index === name ? 'name' : ''));
}

export function madeUpHeader(sheet: Spreadsheet, ends: Ends, isProjected: boolean): FoundRow | undefined {
  const readings = sheet.openings().flatMap((rows) =>
    rows.slice(0, 1).flatMap(({ cells, separator }) => {
      const titles = titlesFor(cells, ends, isProjected);
      return titles ? { number: 0, cells: titles, separator } : [];
    }),
  );
  return readings.at(0);
}
