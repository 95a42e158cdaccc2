import { MilepostError } from '../engine/errors.js';
import type { Row } from '../engine/spreadsheet.js';
import { count } from './print.js';
import { batchOutput, type Trip } from './sheets/batch-output.js';
import { departureReader, pointReader } from './sheets/cell-readers.js';
import { BOTH_ENDS } from './sheets/columns.js';
import { FORMATS, type Job, runJob, type SheetFlags } from './sheets/job.js';
import { answerOrFault, orFault, withPointsNamed } from './sheets/row-faults.js';
import type { Sheet } from './sheets/sheet.js';

const VEHICLE_COLUMN = /^\s*(vehicle|height|width|length|weight|axle.?load|hazmat)\b/i;

const withEndsNamed = (message: string): string =>
  withPointsNamed(message, (index) => ['the start', 'the destination'].at(index));

function tripFinder({ router, options, format }: Job, sheet: Sheet): (row: Row) => Trip {
  const pointReaders = BOTH_ENDS.map((end) => pointReader(sheet, end));
  const readDeparture = departureReader(sheet);
  const geometry = format === 'geojson' || format === 'gpx';
  return (row) => {
    const request = orFault(() => ({
      points: pointReaders.map((read) => read(row)),
      departAt: readDeparture(row) ?? options.departAt,
    }));
    if (request instanceof MilepostError) return { row, error: request.message };
    const route = answerOrFault(() => router.route({ ...options, ...request, geometry }));
    if (route instanceof MilepostError) return { row, error: withEndsNamed(route.message) };
    for (const notice of route.notices) notice.message = withEndsNamed(notice.message);
    return { row, route };
  };
}

/** Routes each trip only when the output is ready for it. */
function* tripsOf(job: Job, sheet: Sheet): Generator<Trip> {
  const findTrip = tripFinder(job, sheet);
  for (const title of sheet.header.filter((title) => VEHICLE_COLUMN.test(title)))
    job.report(`Note: Column "${title}" is kept but not read. All trips are by the vehicle that the flags give.`);
  let done = 0;
  let failed = 0;
  for (const row of sheet.rows()) {
    job.progress(done++ / sheet.rowCount, 'routing');
    const trip = findTrip(row);
    if (trip.error !== undefined) {
      failed++;
      job.report(`Row ${row.number}: ${trip.error}`);
    }
    for (const { message } of trip.route?.notices ?? []) job.report(`Note on row ${row.number}: ${message}`);
    yield trip;
  }
  if (failed === done) throw new Error(`No row of ${sheet.path} could be routed.`);
  if (failed > 0) job.report(`Could not route ${count(failed)} of ${count(done)} rows.`);
}

export function runBatch(map: string, file: string, flags: SheetFlags): Promise<void> {
  return runJob({ map, files: [file], ends: BOTH_ENDS, formats: FORMATS }, flags, (job) => {
    const [sheet] = job.sheets;
    return job.write(batchOutput(job, sheet, tripsOf(job, sheet)));
  });
}
