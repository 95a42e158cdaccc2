// What an import takes. The command line loads this only when it has options to check, because zod takes time to load.
import { iso1A2Code } from '@rapideditor/country-coder';
import { IANAZone } from 'luxon';
import { z } from 'zod';
import { between, callback, fields, filePath, limitedList, oneOf, oneOrMore } from '../engine/queries/fields.js';
import { type Polygon, polygonWithin } from '../engine/queries/geojson.js';
import type { Polygons } from './area.js';
import type { Progress } from './progress.js';

/** Room for a country's border in full detail. */
const MAX_POSITIONS = 2_000_000;
const MAX_REGIONS = 1000;
const MAX_EXTRACTS = 1000;

/** The geometries of any GeoJSON. */
function geometriesOf(given: unknown): object[] {
  const { features, geometries, geometry } = Object(given) as Record<string, unknown>;
  const parts = [features, geometries].find(Array.isArray);
  if (!parts) return [(geometry ?? given) as object];
  // A boundary is often saved with its label's point.
  const all = parts.flatMap(geometriesOf);
  const areas = all.filter((one) => /Polygon$/.test(String((Object(one) as { type?: unknown }).type)));
  return areas.length > 0 ? areas : all;
}

const polygons = z
  .custom<object>()
  .transform(geometriesOf)
  .pipe(
    limitedList(
      z.custom<object>().pipe(polygonWithin(MAX_POSITIONS) as z.ZodType<Polygon, object>),
      1,
      MAX_POSITIONS,
      'polygons',
    ),
  )
  .transform((all): Polygons =>
    all.flatMap(({ type, coordinates }) => (type === 'Polygon' ? [coordinates] : coordinates)),
  );

const countryError = 'Give a country\'s two-letter ISO 3166 code, such as "NL".';
const zoneError = 'Give an IANA time zone, such as "Europe/Amsterdam".';
const regionFacts = {
  country: z
    .string({ error: countryError })
    .transform((text) => iso1A2Code(text.trim()))
    .pipe(z.string({ error: countryError }))
    .optional(),
  drivingSide: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(oneOf(['left', 'right']))
    .optional(),
  timeZone: z
    .string({ error: zoneError })
    .trim()
    .refine((zone) => IANAZone.isValidZone(zone), { error: zoneError })
    .optional(),
};

export const REGION_FACTS = Object.keys(regionFacts);

const region = fields({ area: polygons, ...regionFacts }, 'an object with "area"').refine(
  ({ country, drivingSide, timeZone }) => country ?? drivingSide ?? timeZone,
  { error: 'Give it a "country", a "drivingSide" or a "timeZone".' },
);

const bboxError = 'Give west, south, east and north, in that order.';
const wholeNumber = (least: number, most: number): z.ZodNumber =>
  between(least, most).int({ error: 'Give a whole number.' });

export const importOptions = fields(
  {
    out: filePath.optional(),
    bbox: z
      .tuple([between(-180, 180), between(-90, 90), between(-180, 180), between(-90, 90)], { error: bboxError })
      // A box across longitude 180 starts in the east and ends in the west. Any other such box has its sides swapped.
      .refine(([west, south, east, north]) => south < north && (west < east || west - east > 180), { error: bboxError })
      .optional(),
    polygon: polygons.optional(),
    ...regionFacts,
    regions: limitedList(region, 0, MAX_REGIONS, 'regions').optional(),
    threads: wholeNumber(1, 64).optional(),
    maxMemoryMegabytes: between(0, 1e7).optional(),
    onProgress: callback<Progress>().optional(),
    signal: z.instanceof(AbortSignal, { error: 'Give an AbortSignal.' }).optional(),
  },
  'an object of options, such as { out: "data/map.db" }',
).refine(({ bbox, polygon }) => !(bbox && polygon), { error: 'Give "bbox" or "polygon", not both.' });

export const extractList = oneOrMore(filePath, MAX_EXTRACTS, 'extracts');

export type ImportOptions = z.input<typeof importOptions>;
export type Settings = z.output<typeof importOptions>;
export type RegionOverride = Pick<Settings, keyof typeof regionFacts>;
