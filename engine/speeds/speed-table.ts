import { inBatches, type Work } from '../background.js';
import { MS_PER_METER_AT_1_KMH } from '../cost/speed.js';
import { MilepostError } from '../errors.js';
import { isBackward, NONE } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import { edgesOf } from '../map/stretch.js';
import { sharedArray } from '../memory.js';
import { validate } from '../queries/validate.js';
import { type SpeedsReport, waySpeed } from './api.js';

const MOST_LISTED = 100;
const WAYS_PER_BATCH = 256;

/** Live speeds by edge, and a count of how they got there. */
export class SpeedTable {
  /** 0 where there is no live speed. Worker threads read it too. */
  readonly msPerMeter: Float32Array;
  readonly report: Omit<SpeedsReport, 'expiresAt'> = { applied: 0, notAppliedCount: 0, notApplied: [] };

  isEmpty = true;

  /** With several maps, `isRowApplied` goes from one's table to the next, so the last one's report is for them all. */
  constructor(
    map: RoadMap,
    private readonly isRowApplied?: Uint8Array,
  ) {
    this.msPerMeter = sharedArray(Float32Array, map.graph.roads.edgeTail.length);
  }

  accept(row: number): void {
    this.isEmpty = false;
    this.report.applied++;
    if (this.isRowApplied) this.isRowApplied[row] = 1;
  }

  skip(row: number, explain: () => SpeedsReport['notApplied'][number]): void {
    if (this.isRowApplied?.[row]) this.report.applied++;
    else if (this.report.notAppliedCount++ < MOST_LISTED) this.report.notApplied.push(explain());
  }
}

function problemWith(item: unknown): string {
  try {
    validate(waySpeed, item);
    return '';
  } catch (error) {
    return (error as MilepostError).message;
  }
}

export function* speedsByWay(map: RoadMap, items: unknown[], table: SpeedTable): Work {
  const { edgeVertex } = map.graph.turns;
  const apply = (item: unknown): (() => string) | undefined => {
    const { data } = waySpeed.safeParse(item);
    if (!data) return () => problemWith(item);
    const { way, speedKmh, direction = 'both' } = data;
    const roads = map.ways.roadsOf(way);
    if (roads.length === 0) return () => `Way ${way} is not a road on this map.`;
    let edgeCount = 0;
    for (const road of roads) {
      for (const edge of edgesOf(road)) {
        if (direction === (isBackward(edge) ? 'forward' : 'backward') || edgeVertex[edge] === NONE) continue;
        table.msPerMeter[edge] = MS_PER_METER_AT_1_KMH / speedKmh;
        edgeCount++;
      }
    }
    return edgeCount > 0 ? undefined : () => `Way ${way} has no ${direction} traffic.`;
  };
  yield* inBatches(items.length, WAYS_PER_BATCH, (start, end) => {
    for (let index = start; index < end; index++) {
      const problem = apply(items[index]);
      if (problem) table.skip(index, () => ({ where: `speeds[${index}]`, reason: problem() }));
      else table.accept(index);
    }
  });
}
