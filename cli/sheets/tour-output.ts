// Writes a tour in each format.
import { gpxDocument, gpxPoint, gpxRoute, gpxTrack } from './gpx-output.js';
import type { Format, Job } from './job.js';
import { feature, featureCollection, jsonPieces } from './json-output.js';
import type { Stop, Stops } from './stops.js';
import { Table, type TableRow } from './table.js';

export type Tour = ReturnType<Job['router']['tour']>;

interface Visit extends TableRow {
  stop: Stop;
  place: Tour['points'][number];
}

/** A spreadsheet takes a time with an offset for text, so CSV has the local time alone. */
const localTime = (iso: string | undefined): string | undefined => iso?.slice(0, 19).replace('T', ' ');

function tableOf({ units }: Tour, { sheet }: Stops): Table {
  return new Table(sheet, ['order', `distance_${units}`, 'duration_s', 'arrive_at', 'depart_at', 'error']);
}

/** A round trip's last visit is its first stop again. */
function visitsOf({ points, legs, order }: Tour, { kept }: Stops, timeText = (iso?: string) => iso): Visit[] {
  return points.map((place, index) => {
    const stop = kept[order[index % order.length]];
    const leg = index > 0 ? legs[index - 1] : undefined;
    const added = [index + 1, leg?.distance, leg?.duration, timeText(place.arriveAt), timeText(place.departAt), null];
    return { stop, place, row: stop.row, added };
  });
}

function leftOutRows({ leftOut }: Stops): TableRow[] {
  return leftOut
    .toSorted((a, b) => a.row.number - b.row.number)
    .map(({ row, error }) => ({ row, added: [null, null, null, null, null, error] }));
}

function csv(tour: Tour, stops: Stops): Iterable<string> {
  return tableOf(tour, stops).csv([...visitsOf(tour, stops, localTime), ...leftOutRows(stops)]);
}

function json(tour: Tour, stops: Stops): Iterable<string> {
  return jsonPieces({ ...tour, ...(stops.leftOut.length > 0 && { leftOut: stops.leftOutJson() }) });
}

function geojson(tour: Tour, stops: Stops): Iterable<string> {
  const table = tableOf(tour, stops);
  const features = [
    feature(tour.geometry, { [`distance_${tour.units}`]: tour.distance, duration_s: tour.duration }),
    ...visitsOf(tour, stops).map((visit) => {
      const { lat, lon } = visit.stop.point;
      return feature({ type: 'Point', coordinates: [lon, lat] }, table.properties(visit));
    }),
    ...leftOutRows(stops).map((row) => feature(undefined, table.properties(row))),
  ];
  return featureCollection(features, tour.attribution);
}

function gpx(tour: Tour, stops: Stops): Iterable<string> {
  const waypoints = visitsOf(tour, stops).map(({ stop: { point, name }, place }) => ({
    ...point,
    name,
    time: place.arriveAt ?? place.departAt,
  }));
  const elements = [
    ...waypoints.slice(0, tour.order.length).map((waypoint) => gpxPoint('wpt', waypoint)),
    gpxRoute('Tour', waypoints),
    gpxTrack('Tour', tour),
  ];
  return gpxDocument(elements, tour.attribution);
}

export function tourOutput(format: Format, tour: Tour, stops: Stops): Iterable<string> {
  return { csv, json, geojson, gpx }[format](tour, stops);
}
