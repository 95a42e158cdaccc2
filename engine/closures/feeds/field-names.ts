// Recognises the names of CSV columns and GeoJSON properties.
import { distance } from 'fastest-levenshtein';

const OTHER_NAMES = {
  id: ['closureid'],
  way: ['wayid', 'osmway', 'osmwayid'],
  lat: ['latitude'],
  lon: ['longitude', 'lng', 'long'],
  geometry: ['wkt', 'geom', 'geojson'],
  direction: [],
  heading: ['bearing'],
  from: ['start', 'starts', 'startdate', 'starttime', 'begin', 'fromdate', 'validfrom'],
  until: ['end', 'ends', 'enddate', 'endtime', 'to', 'todate', 'validto', 'validuntil'],
  schedule: [],
  vehicles: ['vehicle'],
  reason: [],
  description: [],
  speedKmh: ['speed', 'maxspeed', 'speedlimit'],
  maxHeight: ['heightlimit'],
  maxWidth: ['widthlimit'],
  maxWeight: ['weightlimit'],
  localAccess: ['localaccessonly'],
} satisfies Record<string, string[]>;

export type Field = keyof typeof OTHER_NAMES;

export interface FieldName {
  field: Field;
  /** From a name such as "Max height (ft)". */
  unit?: string;
}

const FIELDS = new Map(
  (Object.keys(OTHER_NAMES) as Field[]).flatMap((field) =>
    [field.toLowerCase(), ...OTHER_NAMES[field]].map((name) => [name, field] as const),
  ),
);
const WITH_UNIT = /^(max.+?|speed|.+limit)(m|cm|ft|t|tonnes|kg|lbs?|kmh|kph|mph)$/;
/** Ignoring a limit under any of these names would turn it into a full closure. */
const LIMIT_WORDS: [RegExp, Field][] = [
  [/speed/, 'speedKmh'],
  [/height/, 'maxHeight'],
  [/width/, 'maxWidth'],
  [/weight/, 'maxWeight'],
  [/^local(access|only|traffic)/, 'localAccess'],
  [/^limit$/, 'speedKmh'],
];

const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const sortedLetters = (name: string): string => name.split('').sort().join('');

export function fieldNamed(name: string): FieldName | undefined {
  const key = plain(name);
  const field = FIELDS.get(key);
  if (field) return { field };
  const [, stem = '', unit = ''] = WITH_UNIT.exec(key) ?? [];
  const measured = FIELDS.get(stem);
  return measured && { field: measured, unit };
}

/** Short words are too easily alike ("day", "way"), so the shorter the name, the nearer a slip must be. */
function isSlipFor(typed: string, known: string): boolean {
  if (typed[0] !== known[0] || Math.abs(typed.length - known.length) > 2) return false;
  if (known.length > 2 && sortedLetters(typed) === sortedLetters(known)) return true;
  return known.length > 4 && distance(typed, known) <= (known.length > 7 ? 2 : 1);
}

/** The field that an unknown name was probably meant to be. */
export function fieldMeantBy(name: string): Field | undefined {
  const key = plain(name);
  const near = [...FIELDS].filter(([known, field]) => field !== 'description' && isSlipFor(key, known));
  const nearest = near.sort(([a], [b]) => distance(key, a) - distance(key, b)).at(0);
  return (nearest ?? LIMIT_WORDS.find(([word]) => word.test(key)))?.[1];
}

export function isUnsupportedLimit(name: string): boolean {
  return /^max(length|axle)|^(length|axleload)limit/.test(plain(name));
}
