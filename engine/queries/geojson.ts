// GeoJSON in requests. It allows members of its own, such as `bbox`, so these objects are not strict.
import { z } from 'zod';
import { between, limitedList } from './fields.js';

const MAX_POSITIONS = 20_000;

/** Longitude, latitude, and perhaps an altitude. */
const position = z.tuple([between(-180, 180), between(-90, 90)], z.number(), { error: 'Give [longitude, latitude].' });
const positions = (least: number, most: number): z.ZodType<number[][], number[][]> =>
  limitedList(position, least, most, 'positions');
const parts = <Part>(part: z.ZodType<Part, Part>): z.ZodType<Part[], Part[]> =>
  limitedList(part, 1, MAX_POSITIONS, 'parts');

export type Polygon =
  { type: 'Polygon'; coordinates: number[][][] } | { type: 'MultiPolygon'; coordinates: number[][][][] };

const LINES = [
  z.object({ type: z.literal('LineString'), coordinates: positions(2, MAX_POSITIONS) }),
  z.object({ type: z.literal('MultiLineString'), coordinates: parts(positions(2, MAX_POSITIONS)) }),
] as const;
const polygonsOf = (most: number) =>
  [
    z.object({ type: z.literal('Polygon'), coordinates: parts(positions(3, most)) }),
    z.object({ type: z.literal('MultiPolygon'), coordinates: parts(parts(positions(3, most))) }),
  ] as const;

const atMost = (most: number): [(geometry: { coordinates: unknown[] }) => boolean, { error: string }] => [
  ({ coordinates }) => coordinates.flat(3).length <= 3 * most,
  { error: `Give at most ${most} positions in all.` },
];

export const lineOrPolygon = z
  .discriminatedUnion('type', [...LINES, ...polygonsOf(MAX_POSITIONS)], {
    error: 'Give a GeoJSON LineString, MultiLineString, Polygon or MultiPolygon.',
  })
  .refine(...atMost(MAX_POSITIONS));

export function polygonWithin(mostPositions: number): z.ZodType<Polygon, Polygon> {
  return z
    .discriminatedUnion('type', polygonsOf(mostPositions), {
      error: 'Give a GeoJSON Polygon or MultiPolygon, or a Feature with one.',
    })
    .refine(...atMost(mostPositions));
}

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
  .pipe(z.object({ geometry: polygonWithin(MAX_POSITIONS), name: z.custom<string | undefined>() }));
