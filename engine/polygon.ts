import Flatbush from 'flatbush';
import { toPosition } from './geo.js';

/** A polygon with holes. Its sides are in an R-tree, so that a detailed outline is as quick as a square. x is longitude, in E7. */
export class Polygon {
  readonly tree: Flatbush;
  /** x and y of both ends. */
  private readonly sides: [number, number, number, number][];

  constructor(rings: number[][][]) {
    this.sides = rings.flatMap((ring) =>
      ring
        .map(([lon, lat]) => toPosition({ lat, lon }))
        .map((a, index, all): [number, number, number, number] => {
          const b = all[(index + 1) % all.length];
          return [a.lonE7, a.latE7, b.lonE7, b.latE7];
        }),
    );
    this.tree = new Flatbush(this.sides.length);
    for (const [x, y, toX, toY] of this.sides)
      this.tree.add(Math.min(x, toX), Math.min(y, toY), Math.max(x, toX), Math.max(y, toY));
    this.tree.finish();
  }

  contains(x: number, y: number): boolean {
    const { minX, minY, maxX, maxY } = this.tree;
    if (x < minX || x > maxX || y < minY || y > maxY) return false;
    const crossed = this.tree.search(x, y, Infinity, y, (side) => {
      const [ax, ay, bx, by] = this.sides[side];
      return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
    });
    return crossed.length % 2 === 1;
  }

  /** How far along a segment it meets the outline, each time that it does. */
  crossings(x: number, y: number, toX: number, toY: number): number[] {
    return this.tree.search(Math.min(x, toX), Math.min(y, toY), Math.max(x, toX), Math.max(y, toY)).flatMap((side) => {
      const [ax, ay, bx, by] = this.sides[side];
      const cross = (toX - x) * (by - ay) - (toY - y) * (bx - ax);
      const alongSegment = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / cross;
      const alongSide = ((ax - x) * (toY - y) - (ay - y) * (toX - x)) / cross;
      return alongSegment > 0 && alongSegment < 1 && alongSide >= 0 && alongSide <= 1 ? alongSegment : [];
    });
  }
}
