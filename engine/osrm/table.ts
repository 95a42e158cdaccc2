import { toPosition } from '../geo.js';
import { metersBetween } from '../map/stretch.js';
import { gridJson, inPieces } from '../queries/matrix-json.js';
import { findMatrix, type MatrixOfGrids, NO_ROUTE } from '../queries/matrix.js';
import type { Engine } from '../queries/query.js';
import type { MatrixOptions, Point } from '../queries/requests.js';
import type { SnappedPoint } from '../queries/responses.js';
import { inDurationSteps } from '../units.js';
import type { TableShape } from './api.js';
import { headJson } from './route-json.js';

const MOST_STEPS = 2 ** 31 - 1;

/** Fills the cells that have no route as the crow flies, and lists them. */
function estimate(
  { durations, distances }: MatrixOfGrids,
  sources: Point[],
  targets: Point[],
  metersPerSecond: number,
): number[][] {
  const cells: number[][] = [];
  for (let cell = 0; cell < durations.values.length; cell++) {
    if (durations.values[cell] !== NO_ROUTE) continue;
    const [row, column] = [Math.floor(cell / targets.length), cell % targets.length];
    const meters = metersBetween(toPosition(sources[row]), toPosition(targets[column]));
    distances.values[cell] = Math.round(meters);
    durations.values[cell] = Math.min(inDurationSteps((1000 * meters) / metersPerSecond), MOST_STEPS);
    cells.push([row, column]);
  }
  return cells;
}

export function tableJson(engine: Engine, options: MatrixOptions, shape: TableShape): Uint8Array[] {
  const { annotations, scaleFactor, fallbackSpeed } = shape;
  const matrix = findMatrix(engine, options);
  const { durations, distances } = matrix;
  const { sources, targets = sources } = shape.fallbackFromInput ? options : matrix;
  const estimated = fallbackSpeed === undefined ? undefined : estimate(matrix, sources, targets, fallbackSpeed);
  if (scaleFactor !== 1)
    durations.values = durations.values.map((steps) =>
      steps === NO_ROUTE ? steps : Math.min(Math.round(steps * scaleFactor), MOST_STEPS),
    );

  const hint = shape.withHints ? '' : undefined;
  const waypointsJson = (points: SnappedPoint[]): string =>
    JSON.stringify(
      points.map(({ name, lat, lon, offsetMeters }) => ({ name, location: [lon, lat], distance: offsetMeters, hint })),
    );
  let head = `{${headJson(engine.map)}`;
  if (shape.withWaypoints) {
    const from = waypointsJson(matrix.sources);
    head += `,"sources":${from},"destinations":${matrix.targets === matrix.sources ? from : waypointsJson(matrix.targets)}`;
  }
  if (estimated) head += `,"fallback_speed_cells":${JSON.stringify(estimated)}`;
  // A matrix in kilometres counts in metres.
  const grids = { duration: durations, distance: { ...distances, stepsPerUnit: 1 } };
  const members = annotations.flatMap((name) => [`,"${name}s":[`, ...gridJson(grids[name]), ']']);
  return inPieces([head, ...members, '}'], durations);
}
