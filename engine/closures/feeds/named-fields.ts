// Turns named values, from a CSV row or a GeoJSON feature, into closures.
import { quote } from '../../queries/validate.js';
import { remember } from '../../remember.js';
import type { ClosureRequest } from '../schema.js';
import { type DateOrder, readDate, settledOrder } from './date-text.js';
import { type Field, fieldMeantBy, type FieldName, fieldNamed, isUnsupportedLimit } from './field-names.js';
import { readDirection, readFlag, readLimit, readSpeed, readVehicles, readWay, readWindows } from './field-values.js';
import { geometryFromText } from './geometry-text.js';
import { type Place, placesOfGeometry, pointAt } from './places.js';
import { invalid } from './records.js';
import { isAbsent, numberOf, reasonOf, textOf } from './values.js';

export type NamedValues = [name: string, value: unknown][];
type Given = Map<Field, { name: string; value: unknown; unit?: string }>;

function placesOf(given: Given, drawn: unknown): Place[] {
  const [way, lat, lon, cell] = (['way', 'lat', 'lon', 'geometry'] as const).map((field) => given.get(field)?.value);
  const geometry = drawn ?? (typeof cell === 'string' ? geometryFromText(cell.trim()) : cell);
  if (geometry !== undefined) return placesOfGeometry(geometry);
  const hasPoint = (lat ?? lon) !== undefined;
  if (way === undefined && !hasPoint) throw invalid('It has no place. Give a way, a lat and a lon, or a geometry.');
  if (way !== undefined && hasPoint) throw invalid('It has both a way and a point. Give one of them.');
  return [hasPoint ? pointAt([lon, lat]) : { way: readWay(way) }];
}

function termsOf(given: Given, order: DateOrder | undefined): ClosureRequest {
  const read = <Value>(field: Field, reader: (value: unknown, unit?: string) => Value): Value | undefined => {
    const found = given.get(field);
    return found && reader(found.value, found.unit);
  };
  return {
    direction: read('direction', readDirection),
    heading: read('heading', (value) => numberOf('heading', value)),
    from: read('from', (value) => readDate('from', value, order)),
    until: read('until', (value) => readDate('until', value, order)),
    schedule: read('schedule', readWindows),
    vehicles: read('vehicles', readVehicles),
    reason: read('reason', reasonOf) ?? read('description', reasonOf),
    speedKmh: read('speedKmh', readSpeed),
    maxHeight: read('maxHeight', (value, unit) => readLimit('height', value, unit)),
    maxWidth: read('maxWidth', (value, unit) => readLimit('width', value, unit)),
    maxWeight: read('maxWeight', (value, unit) => readLimit('weight', value, unit)),
    localAccess: read('localAccess', (value) => readFlag('localAccess', value)) || undefined,
  };
}

/** Reads the records of one file, which share their names and their way of writing dates. */
export class FieldReader {
  private readonly names = new Map<string, { known?: FieldName; meant?: Field }>();
  private readonly order: DateOrder | undefined;

  constructor(records: NamedValues[]) {
    this.order = settledOrder(records.flatMap((record) => this.valuesOf(record, 'from', 'until')));
  }

  idOf(record: NamedValues): string | undefined {
    return this.valuesOf(record, 'id').map(textOf).find(Boolean);
  }

  closuresOf(record: NamedValues, geometry?: unknown): ClosureRequest[] {
    const given = this.fieldsOf(record.filter(([, value]) => !isAbsent(value)));
    const terms = termsOf(given, this.order);
    return placesOf(given, geometry).map((place) => ({ ...place, ...terms }));
  }

  private meaningOf(name: string): { known?: FieldName; meant?: Field } {
    return remember(this.names, name, () => {
      const known = fieldNamed(name);
      return known ? { known } : { meant: fieldMeantBy(name) };
    });
  }

  private valuesOf(record: NamedValues, ...fields: (Field | undefined)[]): unknown[] {
    return record.filter(([name]) => fields.includes(this.meaningOf(name).known?.field)).map(([, value]) => value);
  }

  private fieldsOf(record: NamedValues): Given {
    const given: Given = new Map();
    for (const [name, value] of record) {
      const { known, meant } = this.meaningOf(name);
      if (!known) {
        if (isUnsupportedLimit(name)) throw invalid(`${quote(name)} is not a limit that a closure takes. Remove it.`);
        if (meant) throw invalid(`Unknown field ${quote(name)}. Did you mean "${meant}"? If not, rename it.`);
        continue;
      }
      const earlier = given.get(known.field);
      if (earlier && earlier.value !== value && known.field !== 'id') {
        throw invalid(`${quote(earlier.name)} and ${quote(name)} both give "${known.field}". Keep one of them.`);
      }
      given.set(known.field, { name, value, unit: known.unit });
    }
    return given;
  }
}
