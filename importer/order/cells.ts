// Sets up the nested dissection, and shares its cells out among the threads.
import { longitudeScale } from '../../engine/geo.js';
import type { RoadColumns } from '../../engine/map/format.js';
import { type Edge, type Ids, reverseOf } from '../../engine/map/ids.js';
import { startPoint } from '../../engine/map/points.js';
import { copyOf, sharedArray, sharedInts } from '../../engine/memory.js';
import { lookUp, sortedIndexes } from '../build/group.js';
import type { OnProgress } from '../progress.js';
import type { Crew } from '../threads/crew.js';
import { Core } from './core.js';
import type { Cell, Layout } from './dissection.js';

/** North and east components of the directions along which cuts are tried. */
const AXES = [
  [1, 0],
  [0, 1],
  [0.5, 0.5],
  [0.5, -0.5],
];
/** A task splits a large cell once, and finishes one with under this share of the junctions. */
const WHOLE_SHARE = 1 / 32;
const LEAST_WHOLE_JUNCTIONS = 4096;

function sortAlongAxes(
  core: Core,
  { firstPoint, pointPosition, firstExit, exitEdge }: RoadColumns,
): Pick<Layout, 'byAxis' | 'byNumber'> {
  const { degree } = core;
  const [junctions, points] = [new Int32Array(degree.length), new Int32Array(degree.length)];
  let count = 0;
  let latSum = 0;
  for (let junction = 0; junction < degree.length; junction++) {
    if (degree[junction] === 0) continue;
    points[count] = startPoint(firstPoint, exitEdge[firstExit[junction]]);
    latSum += pointPosition[2 * points[count]];
    junctions[count++] = junction;
  }
  const scale = longitudeScale(latSum / count);
  const keys = new Int32Array(count);
  const byAxis = AXES.map(([north, east]) => {
    // Halved and shifted, any position on earth is a non-negative 31-bit key.
    for (let index = 0; index < count; index++)
      keys[index] =
        (north * pointPosition[2 * points[index]] + east * scale * pointPosition[2 * points[index] + 1]) / 2 + 2 ** 30;
    return copyOf(lookUp(junctions, sortedIndexes(keys)), sharedArray);
  });
  return { byAxis, byNumber: copyOf(junctions.subarray(0, count), sharedArray) };
}

function layOut(roads: RoadColumns, width: Int32Array): [Layout, Cell] {
  const core = new Core(roads, width);
  const edgeCount = roads.edgeTail.length;
  const order = sharedInts(edgeCount);
  for (let index = 0; index < core.removedCount; index++) {
    order[2 * index] = core.removed[index];
    order[2 * index + 1] = reverseOf(core.removed[index]);
  }
  const { byAxis, byNumber } = sortAlongAxes(core, roads);
  const position = sharedInts(core.degree.length);
  for (let index = 0; index < byNumber.length; index++) position[byNumber[index]] = index;
  const { degree, firstExit, exitEdge, edgeTail } = core;
  return [
    { degree, firstExit, exitEdge, edgeTail, width, byAxis, byNumber, position, edgeArc: sharedInts(edgeCount), order },
    { start: 0, end: byNumber.length, arcCount: edgeCount - 2 * core.removedCount, rankEnd: edgeCount },
  ];
}

/** All edges, from the lowest rank to the highest. `width` must be in shared memory. */
export async function orderEdges(
  roads: RoadColumns,
  width: Int32Array,
  crew: Crew,
  onProgress: OnProgress,
): Promise<Ids<Edge>> {
  const [layout, root] = layOut(roads, width);
  const mostWhole = Math.max(WHOLE_SHARE * root.end, LEAST_WHOLE_JUNCTIONS);
  let finished = 0;
  async function order(cell: Cell): Promise<void> {
    const size = cell.end - cell.start;
    const halves = await crew.run('dissect', layout, cell, size <= mostWhole);
    if (halves.length === 0) onProgress((finished += size) / (root.end || 1));
    await Promise.all(halves.map(order));
  }
  await order(root);
  return layout.order;
}
