// Writes a batch of trips in each format, a trip at a time.
import type { Route } from '../../engine/queries/responses.js';
import type { Row } from '../../engine/spreadsheet.js';
import { nameReader } from './cell-readers.js';
import { gpxDocument, gpxTrack } from './gpx-output.js';
import type { Job } from './job.js';
import { feature, featureCollection, jsonPieces } from './json-output.js';
import type { Sheet } from './sheet.js';
import { Table, type TableRow } from './table.js';

/** It has either a route or an error. */
export interface Trip {
  row: Row;
  route?: Route;
  error?: string;
}

function* each<Item>(trips: Iterable<Trip>, convert: (trip: Trip) => Item): Generator<Item> {
  for (const trip of trips) yield convert(trip);
}

function tableRow({ row, route, error }: Trip): TableRow {
  return { row, added: [route?.distance, route?.duration, error] };
}

export function batchOutput({ format, options, router }: Job, sheet: Sheet, trips: Iterable<Trip>): Iterable<string> {
  const { units } = options;
  const { attribution } = router.info;
  const table = new Table(sheet, [`distance_${units}`, 'duration_s', 'error']);
  const readName = nameReader(sheet);

  const toJson = ({ row, route, error }: Trip): object => ({
    row: row.number,
    columns: table.properties({ row, added: [] }),
    distance: route?.distance ?? null,
    duration: route?.duration ?? null,
    notices: route?.notices,
    error,
  });
  const toFeature = (trip: Trip): object => feature(trip.route?.geometry, table.properties(tableRow(trip)));
  const toTrack = ({ row, route }: Trip): string => (route ? gpxTrack(readName(row), route) : '');

  switch (format) {
    case 'csv':
      return table.csv(each(trips, tableRow));
    case 'json':
      return jsonPieces({ units, attribution, trips: each(trips, toJson) });
    case 'geojson':
      return featureCollection(each(trips, toFeature), attribution);
    case 'gpx':
      return gpxDocument(each(trips, toTrack), attribution);
  }
}
