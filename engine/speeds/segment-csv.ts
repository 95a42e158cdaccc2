// OSRM's segment speeds: rows of two neighbouring OSM nodes and km/h, for traffic from the first to the second.
import { inBatches, type Work } from '../background.js';
import type { CostModel } from '../cost/cost-model.js';
import { MS_PER_METER_AT_1_KMH } from '../cost/speed.js';
import { IdIndex } from '../map/id-index.js';
import { forwardEdge, NONE } from '../map/ids.js';
import { segmentMeters } from '../map/points.js';
import type { RoadMap } from '../map/road-map.js';
import { mapSized } from '../memory.js';
import { LEAST_KMH, MOST_KMH } from './api.js';
import { NumberRows } from './number-rows.js';
import type { SpeedTable } from './speed-table.js';

const ROADS_PER_BATCH = 512;
const ROWS_PER_BATCH = 1024;

const segmentsByMap = new WeakMap<RoadMap, IdIndex>();

/** The first point of each segment, by its two nodes, lower id first. */
function* indexSegments(map: RoadMap): Work<IdIndex> {
  const { pointNode } = map;
  const { firstPoint } = map.graph.roads;
  const index = IdIndex.withRoomFor(pointNode.length);
  yield* inBatches(map.info.roads, ROADS_PER_BATCH, (start, end) => {
    for (let road = start; road < end; road++) {
      for (let point = firstPoint[road]; point < firstPoint[road + 1] - 1; point++) {
        index.add(
          Math.min(pointNode[point], pointNode[point + 1]),
          Math.max(pointNode[point], pointNode[point + 1]),
          point,
        );
      }
    }
  });
  return index;
}

export function* speedsBySegment(map: RoadMap, usual: CostModel, csv: Uint8Array, table: SpeedTable): Work {
  const segments = segmentsByMap.get(map) ?? (yield* indexSegments(map));
  segmentsByMap.set(map, segments);
  const { pointNode } = map;
  /** Two entries a point: along its segment, and against it. */
  const segmentKmh = mapSized(Float32Array, 2 * pointNode.length);

  const apply = (from: number, to: number, kmh: number): string | undefined => {
    if (!(Number.isInteger(from) && Number.isInteger(to) && kmh >= 0))
      return 'Give two OSM node ids and a speed in km/h.';
    if (kmh < LEAST_KMH || kmh > MOST_KMH)
      return `Give a speed from ${LEAST_KMH} to ${MOST_KMH} km/h. To shut a road, add a closure.`;
    let isFound = false;
    for (
      let slot = segments.firstSlot(Math.min(from, to), Math.max(from, to));
      segments.itemAt(slot) !== NONE;
      slot = segments.nextSlot(slot)
    ) {
      const point = segments.itemAt(slot);
      const isAlong = pointNode[point] === from && pointNode[point + 1] === to;
      if (!isAlong && !(pointNode[point] === to && pointNode[point + 1] === from)) continue;
      segmentKmh[2 * point + (isAlong ? 0 : 1)] = kmh;
      isFound = true;
    }
    return isFound ? undefined : 'These nodes are not neighbours on a road of this map.';
  };

  const rows = new NumberRows(csv);
  const { numbers } = rows;
  let hasBegun = false;
  /** False at the end of the file. */
  const readBatch = (): boolean => {
    for (let count = 0; count < ROWS_PER_BATCH; count++) {
      if (!rows.next()) return false;
      hasBegun ||= !Number.isNaN(numbers[0] + numbers[1]);
      // A title or a header may come before the first row of numbers.
      if (!hasBegun || (Number.isNaN(numbers[0]) && rows.isBlank)) continue;
      const reason = apply(numbers[0], numbers[1], numbers[2]);
      if (reason) table.skip(rows.row, () => ({ where: `row ${rows.row}`, reason }));
      else table.accept(rows.row);
    }
    return true;
  };
  while (readBatch()) yield;
  yield* foldIntoEdges(map, usual, segmentKmh, table);
}

/** An edge takes the speed that gives it the sum of its segments' times. */
function foldIntoEdges(map: RoadMap, usual: CostModel, segmentKmh: Float32Array, table: SpeedTable): Work {
  const { firstPoint, pointPosition, roadLengthMeters } = map.graph.roads;
  return inBatches(map.info.roads, ROADS_PER_BATCH, (start, end) => {
    for (let edge = forwardEdge(start); edge < forwardEdge(end); edge++) {
      if (map.graph.turns.edgeVertex[edge] === NONE) continue;
      const road = edge >> 1;
      const usualMsPerMeter = usual.msPerMeterOn(edge);
      let change = 0;
      for (let point = firstPoint[road]; point < firstPoint[road + 1] - 1; point++) {
        const kmh = segmentKmh[2 * point + (edge & 1)];
        if (kmh > 0) change += segmentMeters(pointPosition, point) * (MS_PER_METER_AT_1_KMH / kmh - usualMsPerMeter);
      }
      if (change !== 0) table.msPerMeter[edge] = usualMsPerMeter + change / roadLengthMeters[road];
    }
  });
}
