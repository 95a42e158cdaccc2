import Flatbush from 'flatbush';
import { E7, HALF_TURN_E7 } from '../../engine/geo.js';
import { type MapInfo, type RoadColumns, SEGMENTS_PER_RUN, type SnapColumns } from '../../engine/map/format.js';
import { List } from '../list.js';

const NODE_SIZE = 16;

/** One box for a run of segments makes the tree a fraction of the size, and a search no slower. */
export function buildRunTree({ firstPoint, pointPosition }: RoadColumns): {
  columns: Omit<SnapColumns, 'roadIsFragment'>;
  bbox: MapInfo['bbox'];
} {
  const runRoad = new List(Int32Array);
  const runFirstPoint = new List(Int32Array);
  for (let road = 0; road < firstPoint.length - 1; road++) {
    for (let point = firstPoint[road]; point < firstPoint[road + 1] - 1; point += SEGMENTS_PER_RUN) {
      runRoad.push(road);
      runFirstPoint.push(point);
    }
  }

  const tree = new Flatbush(runRoad.length, NODE_SIZE, Int32Array);
  for (let run = 0; run < runRoad.length; run++) {
    const first = runFirstPoint.items[run];
    const last = Math.min(first + SEGMENTS_PER_RUN, firstPoint[runRoad.items[run] + 1] - 1);
    let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let point = first; point <= last; point++) {
      south = Math.min(south, pointPosition[2 * point]);
      north = Math.max(north, pointPosition[2 * point]);
      west = Math.min(west, pointPosition[2 * point + 1]);
      east = Math.max(east, pointPosition[2 * point + 1]);
    }
    const crossesDateLine = east - west > HALF_TURN_E7;
    tree.add(crossesDateLine ? -HALF_TURN_E7 : west, south, crossesDateLine ? HALF_TURN_E7 : east, north);
  }
  tree.finish();
  return {
    columns: { runTree: new Uint8Array(tree.data), runRoad: runRoad.view(), runFirstPoint: runFirstPoint.view() },
    bbox: [tree.minX / E7, tree.minY / E7, tree.maxX / E7, tree.maxY / E7],
  };
}
