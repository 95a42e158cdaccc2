import { INFINITE, LOCAL_ZONE_PENALTY } from '../cost/cost-model.js';
import { MilepostError } from '../errors.js';
import { ATTRIBUTION } from '../map/format.js';
import { Table } from '../matrix/table.js';
import { DISTANCE_STEPS, inDistanceSteps, inDurationSteps, STEPS_PER_SECOND } from '../units.js';
import { movedNotice, snapNotices } from './notices.js';
import { type Engine, Query } from './query.js';
import type { MatrixOptions } from './requests.js';
import { type Matrix, snappedPoint } from './responses.js';
import { rulesChangeNotices } from './rules-change.js';

const MAX_CELLS = 25_000_000;
export const NO_ROUTE = -1;

/** Row after row of whole numbers, each so many steps to the unit, or NO_ROUTE. */
export interface Grid {
  values: Int32Array;
  width: number;
  stepsPerUnit: number;
}

export type MatrixOfGrids = Omit<Matrix, 'durations' | 'distances'> & { durations: Grid; distances: Grid };

/** A trip that has no route at departure might have one as it goes on. It would take about this long, at 15 km/h and ten minutes more. */
const guessMs = (meters: number): number => 600_000 + 240 * meters;

export function findMatrix(engine: Engine, options: MatrixOptions): MatrixOfGrids {
  const { units } = options;
  const [height, width] = [options.sources.length, (options.targets ?? options.sources).length];
  if (height * width > MAX_CELLS) {
    const size = `${height} sources and ${width} targets make over ${MAX_CELLS} cells`;
    throw new MilepostError('too_large', `${size}. Ask for fewer sources at a time.`);
  }
  const query = new Query(engine, options, options.sources, 'source');
  const sources = query.stops;
  const targets = options.targets ? query.snap(options.targets, 'target') : sources;
  const table = new Table(query);
  const [durations, distances] = [new Int32Array(height * width), new Int32Array(height * width)];
  let longest = 0;

  table.forEachLine(sources, targets, ({ cost, meters, milliseconds }, index, isRow) => {
    const stride = isRow ? 1 : width;
    let most = longest;
    for (let other = 0, cell = isRow ? index * width : index; other < cost.length; other++, cell += stride) {
      const hasRoute = cost[other] < INFINITE;
      const duration = hasRoute ? inDurationSteps(milliseconds[other]) : NO_ROUTE;
      durations[cell] = duration;
      distances[cell] = hasRoute ? inDistanceSteps(meters[other], units) : NO_ROUTE;
      // A trip with a penalty would rather go a long way round, if one opened meanwhile.
      const mayTake = cost[other] < LOCAL_ZONE_PENALTY || !hasRoute ? duration : duration + inDurationSteps(guessMs(0));
      if (mayTake > most) most = mayTake;
    }
    longest = most;
  });
  const longestMs = Math.max(((longest + 1) * 1000) / STEPS_PER_SECOND, guessMs(table.farthestMissMeters));

  const stopNotices = (targets === sources ? sources : sources.concat(targets)).flatMap((stop) => {
    const moved = table.moves.get(stop);
    return moved ? movedNotice(stop, moved, query) : snapNotices(stop, query);
  });
  const sourcePoints = sources.map(({ place }) => snappedPoint(query.map, place));
  return {
    durations: { values: durations, width, stepsPerUnit: STEPS_PER_SECOND },
    distances: { values: distances, width, stepsPerUnit: DISTANCE_STEPS[units] },
    units,
    sources: sourcePoints,
    targets: targets === sources ? sourcePoints : targets.map(({ place }) => snappedPoint(query.map, place)),
    notices: [...rulesChangeNotices(query, longestMs), ...stopNotices],
    ...(options.vehicle && { vehicle: query.vehicleUsed }),
    attribution: ATTRIBUTION,
  };
}

function toRows({ values, width, stepsPerUnit }: Grid): (number | null)[][] {
  return Array.from({ length: values.length / width }, (_, row) => {
    const cells = new Array<number | null>(width);
    for (let column = 0, at = row * width; column < width; column++, at++)
      cells[column] = values[at] === NO_ROUTE ? null : values[at] / stepsPerUnit;
    return cells;
  });
}

export function withRows(matrix: MatrixOfGrids): Matrix {
  return { ...matrix, durations: toRows(matrix.durations), distances: toRows(matrix.distances) };
}
