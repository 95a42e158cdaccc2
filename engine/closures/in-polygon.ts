import { forwardEdge, type Road } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import { metersOf, shareOf, type Stretch } from '../map/stretch.js';
import { Polygon } from '../polygon.js';

/** A road that only touches the outline is not in the polygon. */
const LEAST_INSIDE_METERS = 0.1;

function stretchesOfRoad(map: RoadMap, road: Road, outline: Polygon): Stretch[] {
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
  const outline = new Polygon(rings);
  const { minX, minY, maxX, maxY } = outline.tree;
  const roads = map.index.roadsInBox(minX, minY, maxX, maxY);
  return roads.length > mostRoads ? undefined : roads.flatMap((road) => stretchesOfRoad(map, road, outline));
}
