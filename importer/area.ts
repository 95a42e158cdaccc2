import { Polygon } from '../engine/polygon.js';

/** West, south, east and north, in E7. */
export type Box = [number, number, number, number];
/** As in a GeoJSON MultiPolygon. */
export type Polygons = number[][][][];

/** A west beyond the east spans longitude 180. */
export function polygonsOfBbox([west, south, east, north]: readonly number[]): Polygons {
  const between = (left: number, right: number): number[][][] => [
    [
      [left, south],
      [right, south],
      [right, north],
      [left, north],
    ],
  ];
  return west < east ? [between(west, east)] : [between(west, 180), between(-180, east)];
}

export class Area {
  readonly box: Box;
  private readonly polygons: Polygon[];

  constructor(polygons: Polygons) {
    this.polygons = polygons.map((rings) => new Polygon(rings));
    this.box = this.polygons.reduce<Box>(
      ([west, south, east, north], { tree }) => [
        Math.min(west, tree.minX),
        Math.min(south, tree.minY),
        Math.max(east, tree.maxX),
        Math.max(north, tree.maxY),
      ],
      [Infinity, Infinity, -Infinity, -Infinity],
    );
  }

  contains(latE7: number, lonE7: number): boolean {
    return this.polygons.some((polygon) => polygon.contains(lonE7, latE7));
  }
}
