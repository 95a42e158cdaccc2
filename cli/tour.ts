import { MilepostError } from '../engine/errors.js';
import { timedPointReader } from './sheets/cell-readers.js';
import { ONE_STOP } from './sheets/columns.js';
import { FORMATS, type Job, runJob, type SheetFlags } from './sheets/job.js';
import { answerOrFault, withPointsNamed } from './sheets/row-faults.js';
import { Stops } from './sheets/stops.js';
import { type Tour, tourOutput } from './sheets/tour-output.js';

export type TourFlags = SheetFlags & { roundTrip: boolean };

const MOST_STOPS = 500;

/** Without its first row, or its last if it ends there, the tour would be another one than was asked for. */
function checkEnds({ sheet, kept, leftOut }: Stops, roundTrip: boolean): void {
  const rows = [...sheet.rows()];
  const fixed = { starts: rows[0], ...(!roundTrip && { ends: rows[rows.length - 1] }) };
  for (const [verb, { number }] of Object.entries(fixed)) {
    if (leftOut.some(({ row }) => row.number === number)) {
      throw new Error(`The tour ${verb} at row ${number}, so that row cannot be left out. Correct it.`);
    }
  }
  if (kept.length < 2) throw new Error(`A tour needs two stops on the map, and ${sheet.path} has only one.`);
}

/** Leaves out each stop that cannot be reached, until the rest make a tour. */
function findTour(job: Job, stops: Stops, roundTrip: boolean): Tour {
  const options = job.format === 'json' ? job.options : { ...job.options, geometry: job.format !== 'csv' };
  for (;;) {
    checkEnds(stops, roundTrip);
    job.progress(1, 'ordering the stops');
    const tour = answerOrFault(() => job.router.tour({ ...options, points: stops.points, roundTrip }));
    if (!(tour instanceof MilepostError)) return tour;
    const { point } = tour.details;
    if (typeof point !== 'number') throw new Error(withPointsNamed(tour.message, (index) => stops.rowAt(index)));
    stops.drop(stops.kept[point], tour);
  }
}

export function runTour(map: string, file: string, { roundTrip, ...flags }: TourFlags): Promise<void> {
  return runJob({ map, files: [file], ends: ONE_STOP, formats: FORMATS }, flags, async (job) => {
    const [sheet] = job.sheets;
    const stops = new Stops(job, sheet, timedPointReader(sheet), MOST_STOPS);
    const tour = findTour(job, stops, roundTrip);
    for (const { message } of tour.notices)
      job.report(`Note: ${withPointsNamed(message, (index) => stops.rowAt(index))}`);
    await job.write(tourOutput(job.format, tour, stops));
    stops.reportTotal();
  });
}
