// Finds which columns of a header hold what.
import { quote } from '../../engine/queries/validate.js';
import { type ColumnName, columnNamed, type End, type Field } from './column-names.js';

export interface Column extends ColumnName {
  index: number;
  title: string;
}

/** The places that each row holds: one stop, or both ends of a trip. */
export type Ends = readonly (End | undefined)[];
export const ONE_STOP: Ends = [undefined];
export const BOTH_ENDS: Ends = ['from', 'to'];

const DEGREES: Field[] = ['lat', 'lon'];
const PROJECTED: Field[] = ['y', 'x'];
const IN_ONE_CELL: Field[][] = [['point'], ['reversedPoint'], ['place']];

export const axesOf = (isProjected: boolean): string[] => (isProjected ? ['x', 'y'] : ['lat', 'lon']);

export function usualTitles(ends: Ends, fields: string[]): string[] {
  return ends.flatMap((end) => fields.map((field) => (end ? `${end}_${field}` : field)));
}

export class Columns {
  private readonly known: Column[];

  constructor(
    header: string[],
    private readonly isProjected: boolean,
  ) {
    this.known = header.flatMap((title, index) => {
      const name = columnNamed(title);
      return name ? { ...name, index, title: title.trim() } : [];
    });
  }

  /** How many known columns there are, or 0 if they do not give every place. */
  score(ends: Ends): number {
    return ends.every((end) => this.coordinateFields(end)) ? this.known.length : 0;
  }

  /** The column that holds both coordinates, or the northward one and the eastward one. */
  coordinates(end: End | undefined): Column[] {
    return (this.coordinateFields(end) ?? []).flatMap((field) => this.only(field, end) ?? []);
  }

  /** The column that best names a stop. */
  name(): Column | undefined {
    return (['name', 'label', 'place', 'id'] as const)
      .flatMap((field) => this.all(field))
      .find((column) => !this.coordinates(undefined).includes(column));
  }

  only(field: Field, end?: End): Column | undefined {
    const [first, ...others] = this.all(field, end);
    if (others.length === 0) return first;
    throw new Error(`The columns ${quote(first.title)} and ${quote(others[0].title)} mean the same. Rename one.`);
  }

  private all(field: Field, end?: End): Column[] {
    return this.known.filter((column) => column.field === field && column.end === end);
  }

  private coordinateFields(end: End | undefined): Field[] | undefined {
    const pairs = this.isProjected ? [PROJECTED, DEGREES] : [DEGREES, PROJECTED];
    return [...pairs, ...IN_ONE_CELL].find((fields) => fields.every((field) => this.all(field, end).length > 0));
  }
}
