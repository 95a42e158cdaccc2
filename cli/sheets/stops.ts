// The stops of a matrix or a tour: the rows that are on the map, and those left out.
import { MilepostError } from '../../engine/errors.js';
import type { Row } from '../../engine/spreadsheet.js';
import { count } from '../print.js';
import { nameReader, type Reader, type StopPoint } from './cell-readers.js';
import type { Job } from './job.js';
import { answerOrFault, orFault, withPointsNamed } from './row-faults.js';
import type { Sheet } from './sheet.js';

export interface Stop {
  row: Row;
  name: string;
  point: StopPoint;
}

export class Stops {
  kept: Stop[] = [];
  readonly leftOut: { row: Row; error: string }[] = [];

  constructor(
    private readonly job: Job,
    readonly sheet: Sheet,
    readPoint: Reader<StopPoint>,
    most: number,
  ) {
    if (sheet.rowCount > most) {
      throw new Error(`${sheet.path} has ${count(sheet.rowCount)} stops, and the limit is ${count(most)}. Split it.`);
    }
    const readName = nameReader(sheet);
    for (const row of sheet.rows()) {
      job.progress((this.kept.length + this.leftOut.length) / sheet.rowCount, 'finding the stops');
      const read = orFault(() => readPoint(row));
      const point = read instanceof MilepostError ? read : this.onMap(read);
      if (point instanceof MilepostError) this.leaveOut(row, point);
      else this.kept.push({ row, point, name: readName(row) });
    }
  }

  get points(): StopPoint[] {
    return this.kept.map(({ point }) => point);
  }

  /** Such as "row 7", for the stop at this index of `points`. */
  rowAt(index: number): string | undefined {
    const stop = this.kept.at(index);
    return stop && `row ${stop.row.number}${this.ofFile}`;
  }

  drop(stop: Stop, fault: MilepostError): void {
    const { kept } = this;
    this.leaveOut(stop.row, fault, (index) => (kept[index] === stop ? 'the stop' : this.rowAt(index)));
    this.kept = kept.filter((other) => other !== stop);
  }

  /** For JSON, whose indexes count only the stops that were kept. */
  leftOutJson(): object[] {
    return this.leftOut.map(({ row, error }) => ({ file: this.sheet.path, row: row.number, error }));
  }

  reportTotal(): void {
    const { leftOut, sheet } = this;
    if (leftOut.length > 0)
      this.job.report(`Left out ${count(leftOut.length)} of ${count(sheet.rowCount)} rows${this.ofFile}.`);
  }

  private get ofFile(): string {
    return this.job.sheets.length > 1 ? ` of ${this.sheet.path}` : '';
  }

  /** One stop off the map would fail the request for them all. */
  private onMap(point: StopPoint): StopPoint | MilepostError {
    const { router, options } = this.job;
    const answer = answerOrFault(() => router.route({ ...options, points: [point, point], geometry: false }));
    return answer instanceof MilepostError && answer.code !== 'no_route' ? answer : point;
  }

  private leaveOut(
    row: Row,
    fault: MilepostError,
    nameOf: (index: number) => string | undefined = () => 'the stop',
  ): void {
    const error = fault.code === 'invalid_request' ? fault.message : withPointsNamed(fault.message, nameOf);
    this.leftOut.push({ row, error });
    this.job.report(`Row ${row.number}${this.ofFile}: ${error}`);
  }
}
