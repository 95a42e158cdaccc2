import { type Command, Option } from 'commander';
import type { MatrixFlags } from './matrix.js';
import { withQueryFlags, withRouteFlags } from './query-flags.js';
import type { SheetFlags } from './sheets/job.js';
import type { TourFlags } from './tour.js';

export function addSheetCommands(program: Command): void {
  const command = (name: string, description: string, formats: string): Command =>
    withQueryFlags(
      program
        .command(name)
        .description(description)
        .argument('<map>', 'a map file')
        .option('--out <file>', 'write to this file instead of standard output')
        .option('--format <format>', `${formats} (default: by the extension of --out, else csv)`)
        .addOption(new Option('--json', 'the same as --format json').conflicts('format'))
        .option('--crs <system>', 'read projected coordinates: an EPSG code, or a PROJ or WKT string'),
    );

  command('matrix', 'find the time and distance between all the stops in a spreadsheet', 'csv or json')
    .argument('<stops.csv>', 'one stop a row, with "lat" and "lon" columns')
    .option('--targets <file>', 'the stops to drive to (default: the same stops)')
    .addOption(
      new Option('--table <kind>', 'as CSV, a grid of durations or distances, or a row for each pair')
        .choices(['durations', 'distances', 'pairs'])
        .default('durations'),
    )
    .action(async (map: string, file: string, flags: MatrixFlags) => {
      await (await import('./matrix.js')).runMatrix(map, file, flags);
    });

  withRouteFlags(command('tour', 'put the stops in a spreadsheet in driving order', 'csv, json, geojson or gpx'))
    .argument('<stops.csv>', 'one stop a row, with "lat" and "lon" columns; the first is the start')
    .option('--no-round-trip', 'end at the last row instead of returning to the first')
    .option('--free <start or end>', 'with --no-round-trip, start or end at whichever row is best')
    .action(async (map: string, file: string, flags: TourFlags) => {
      await (await import('./tour.js')).runTour(map, file, flags);
    });

  command('batch', 'add the distance and duration to each trip in a spreadsheet', 'csv, json, geojson or gpx')
    .argument('<trips.csv>', 'one trip a row, with "from_lat", "from_lon", "to_lat" and "to_lon" columns')
    .action(async (map: string, file: string, flags: SheetFlags) => {
      await (await import('./batch.js')).runBatch(map, file, flags);
    });
}
