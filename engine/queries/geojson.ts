// GeoJSON in requests. It allows members of its own, such as `bbox`, so these objects are not strict.
import { z } from 'zod';
import { between, limitedList } from './fields.js';

const MAX_POSITIONS = 20_000;

/** Longitude, latitude, and perhaps an altitude. */
const position = z.tuple([between(-180, 180), between(-90, 90)], z.number(), { error: 'Give [longitude, latitude].' });
const positions = (least: number): z.ZodType<number[][], number[][]> =>
  limitedList(position, least, MAX_POSITIONS, 'positions');
const parts = <Part>(part: z.ZodType<Part, Part>): z.ZodType<Part[], Part[]> =>
  limitedList(part, 1, MAX_POSITIONS, 'parts');

const LINES = [
  z.object({ type: z.literal('LineString'), coordinates: positions(2) }),
  z.object({ type: z.literal('MultiLineString'), coordinates: parts(positions(2)) }),
] as const;
const POLYGONS = [
  z.object({ type: z.literal('Polygon'), coordinates: parts(positions(3)) }),
  z.object({ type: z.literal('MultiPolygon'), coordinates: parts(parts(positions(3))) }),
] as const;

const isSmall = ({ coordinates }: { coordinates: unknown[] }): boolean =>
  coordinates.flat(3).length <= 3 * MAX_POSITIONS;
const tooMany = { error: `Give at most ${MAX_POSITIONS} positions in all.` };

export const lineOrPolygon = z
  .discriminatedUnion('type', [...LINES, ...POLYGONS], {
    error: 'Give a GeoJSON LineString, MultiLineString, Polygon or MultiPolygon.',
  })
  .refine(isSmall, tooMany);

const polygon = z
  .discriminatedUnion('type', POLYGONS, { error: 'Give a GeoJSON Polygon or MultiPolygon, or a Feature with one.' })
  .refine(isSmall, tooMany);

type Polygon = z.input<typeof polygon>;
export interface Feature {
  type: 'Feature';
  geometry: Polygon;
  properties?: Record<string, unknown> | null;
}

/** A polygon, named by its feature if it has one. */
export const area = z
  .custom<Polygon | Feature>()
  .transform((given) => {
    const { type, geometry, properties } = Object(given) as Partial<Feature>;
    const name = typeof properties?.name === 'string' ? properties.name.slice(0, 200) : undefined;
    return { geometry: (type === 'Feature' ? geometry : given) as Polygon, name };
  })
  .pipe(z.object({ geometry: polygon, name: z.custom<string | undefined>() }));
