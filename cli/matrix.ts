import { count } from './print.js';
import { pointReader } from './sheets/cell-readers.js';
import { ONE_STOP } from './sheets/columns.js';
import { type Cell, csvLines } from './sheets/csv-output.js';
import { type Job, runJob, type SheetFlags } from './sheets/job.js';
import { jsonPieces } from './sheets/json-output.js';
import { withPointsNamed } from './sheets/row-faults.js';
import { Stops } from './sheets/stops.js';

type TableKind = 'durations' | 'distances' | 'pairs';
export type MatrixFlags = SheetFlags & { targets?: string; table: TableKind };

type Matrix = ReturnType<Job['router']['matrix']>;
type MatrixRow = { name: string } & Record<'durations' | 'distances', Cell[]>;

const MOST_STOPS = 100_000;
const MOST_JSON_CELLS = 25_000_000;
const CELLS_AT_A_TIME = 1_000_000;

class MatrixJob {
  /** Each block repeats the notices about the targets. */
  private readonly reported = new Set<string>();

  constructor(
    private readonly job: Job,
    private readonly sources: Stops,
    private readonly targets: Stops,
  ) {}

  csv(table: TableKind): Iterable<string> {
    const titles = { distances: `distance_${this.job.options.units}`, durations: 'duration_s' };
    const { dialect } = this.sources.sheet;
    if (table === 'pairs') return csvLines(dialect, ['from', 'to', titles.distances, titles.durations], this.pairs());
    return csvLines(dialect, [titles[table], ...this.targets.kept.map(({ name }) => name)], this.grid(table));
  }

  json(): Iterable<string> {
    const { sources, targets } = this;
    if (sources.kept.length * targets.kept.length > MOST_JSON_CELLS) {
      throw new Error(`A matrix as JSON holds at most ${count(MOST_JSON_CELLS)} cells. Write CSV, or split the stops.`);
    }
    const leftOut = [...new Set([sources, targets])].flatMap((stops) => stops.leftOutJson());
    return jsonPieces({ ...this.block(0, sources.kept.length), ...(leftOut.length > 0 && { leftOut }) });
  }

  private block(first: number, size: number): Matrix {
    const { job, sources, targets } = this;
    job.progress(first / sources.kept.length, 'routing');
    const points = sources.kept.slice(first, first + size).map(({ point }) => point);
    const matrix = job.router.matrix({ ...job.options, sources: points, targets: targets.points });
    for (const { message } of matrix.notices) {
      const note = withPointsNamed(message, (index, kind) =>
        kind === 'target' ? targets.rowAt(index) : sources.rowAt(first + index),
      );
      if (!this.reported.has(note)) job.report(`Note: ${note}`);
      this.reported.add(note);
    }
    return matrix;
  }

  private *rows(): Generator<MatrixRow> {
    const { kept } = this.sources;
    const size = Math.ceil(CELLS_AT_A_TIME / this.targets.kept.length);
    for (let first = 0; first < kept.length; first += size) {
      const { durations, distances } = this.block(first, size);
      for (const index of durations.keys()) {
        yield { name: kept[first + index].name, durations: durations[index], distances: distances[index] };
      }
    }
  }

  private *grid(table: 'durations' | 'distances'): Generator<Cell[]> {
    for (const row of this.rows()) yield [row.name, ...row[table]];
  }

  private *pairs(): Generator<Cell[]> {
    for (const { name, durations, distances } of this.rows()) {
      for (const [index, target] of this.targets.kept.entries()) {
        yield [name, target.name, distances[index], durations[index]];
      }
    }
  }
}

export function runMatrix(map: string, file: string, { targets, table, ...flags }: MatrixFlags): Promise<void> {
  const files = targets === undefined ? [file] : [file, targets];
  return runJob({ map, files, ends: ONE_STOP, formats: ['csv', 'json'] }, flags, async (job) => {
    const sides = job.sheets.map((sheet) => new Stops(job, sheet, pointReader(sheet), MOST_STOPS));
    const empty = sides.find(({ kept }) => kept.length === 0);
    if (empty) throw new Error(`No row of ${empty.sheet.path} is a stop on the map.`);
    const matrix = new MatrixJob(job, sides[0], sides[sides.length - 1]);
    await job.write(job.format === 'json' ? matrix.json() : matrix.csv(table));
    for (const stops of sides) stops.reportTotal();
  });
}
