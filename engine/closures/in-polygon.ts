import Flatbush from 'flatbush';
import { forwardEdge, type Road } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import { fromCoordinates, metersOf, shareOf, type Stretch } from '../map/stretch.js';

/** A road that only touches the outline is not in the polygon. */
const LEAST_INSIDE_METERS = 0.1;

/** A polygon with holes. Its sides are in an R-tree, so that a detailed outline is as quick as a square. */
class Outline {
  readonly tree: Flatbush;
  /** x and y of both ends. */
  private readonly sides: [number, number, number, number][];

  constructor(rings: number[][][]) {
    this.sides = rings.flatMap((ring) =>
      ring.map(fromCoordinates).map((a, index, all): [number, number, number, number] => {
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

function stretchesOfRoad(map: RoadMap, road: Road, outline: Outline): Stretch[] {
  const { roads } = map.graph;
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  for (let point = roads.firstPoint[road]; point < roads.firstPoint[road + 1] - 1; point++) {
    const [y, x, toY, toX] = roads.pointPosition.subarray(2 * point, 2 * point + 4);
    const cuts = [0, ...outline.crossings(x, y, toX, toY).sort((a, b) => a - b), 1];
    for (let cut = 0; cut < cuts.length - 1; cut++) {
      const middle = (cuts[cut] + cuts[cut + 1]) / 2;
      if (outline.contains(x + middle * (toX - x), y + middle * (toY - y)) === (open !== undefined)) continue;
      const share = shareOf({ road, point, along: cuts[cut], offsetMeters: 0 }, roads);
      if (open) open.to = share;
      open = open ? undefined : { edge: forwardEdge(road), from: share, to: 1 };
      if (open) stretches.push(open);
    }
  }
  return stretches.filter(
    (stretch) => stretch.to - stretch.from === 1 || metersOf([stretch], roads) > LEAST_INSIDE_METERS,
  );
}

/** The parts of roads inside a GeoJSON polygon, or undefined if more than `mostRoads` lie in its bounding box. */
export function stretchesInPolygon(map: RoadMap, rings: number[][][], mostRoads: number): Stretch[] | undefined {
  const outline = new Outline(rings);
  const { minX, minY, maxX, maxY } = outline.tree;
  const roads = map.index.roadsInBox(minX, minY, maxX, maxY);
  return roads.length > mostRoads ? undefined : roads.flatMap((road) => stretchesOfRoad(map, road, outline));
}
