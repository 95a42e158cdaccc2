import type { Avoidable } from '../cost/avoid.js';
import { LOCAL_ZONE_PENALTY } from '../cost/cost-model.js';
import type { LiveCosts } from '../cost/live-costs.js';
import type { RoadColumns } from '../map/format.js';
import { type Edge, isBackward, roadOf } from '../map/ids.js';
import { follow, forEachPart } from './drive.js';
import type { Line } from './line.js';
import type { Place } from './snap.js';
import type { Trip } from './trip.js';

export interface Totals {
  meters: number;
  milliseconds: number;
}

export interface TripLog extends Totals {
  /** `end` is the leg's last position in the line. */
  legs: (Totals & { end: number })[];
  ways: number[];
  metersOn: Record<Avoidable, number>;
}

/** Adds an edge's points after its first, or those between the places where the drive joins and leaves it. */
export function drawPart(
  line: Line,
  { firstPoint, pointPosition }: RoadColumns,
  edge: Edge,
  joins?: Place,
  leaves?: Place,
): void {
  const first = firstPoint[roadOf(edge)];
  const last = firstPoint[roadOf(edge) + 1] - 1;
  if (isBackward(edge)) {
    const end = leaves ? leaves.point + 1 : first;
    for (let point = joins?.point ?? last - 1; point >= end; point--) line.addPoint(pointPosition, point);
  } else {
    const end = leaves?.point ?? last;
    for (let point = (joins?.point ?? first) + 1; point <= end; point++) line.addPoint(pointPosition, point);
  }
}

/** Follows a trip road by road, adding up its length and time and noting its ways and its line. */
export function logTrip(costs: LiveCosts, { drives, legCosts, places, stopsMs }: Trip, line?: Line): TripLog {
  const { roads } = costs.graph;
  const ways: number[] = [];
  const metersOn = { tolls: 0, motorways: 0, ferries: 0, unpaved: 0 };
  const log: TripLog = { meters: 0, milliseconds: 0, legs: [], ways, metersOn };
  let stoppedMs = 0;
  line?.begin(places[0].position);
  drives.forEach((drive, index) => {
    const [start, end] = [places[index], places[index + 1]];
    const leg = { meters: 0, milliseconds: 0, end: (line?.pointCount ?? 1) - 1 };
    log.legs.push(leg);
    if (index > 0) stoppedMs += stopsMs[index];
    if (!drive) return;
    forEachPart(costs.graph.turns, drive, (edge, from, to) => {
      if (from === to) return;
      const road = roadOf(edge);
      const meters = (to - from) * roads.roadLengthMeters[road];
      leg.meters += meters;
      for (const kind of costs.base.kindsOf(edge)) metersOn[kind] += meters;
      if (ways.length === 0 || ways[ways.length - 1] !== roads.roadWay[road]) ways.push(roads.roadWay[road]);
      if (line) drawPart(line, roads, edge, from > 0 ? start : undefined, to < 1 ? end : undefined);
    });
    line?.add(end.position.latE7, end.position.lonE7);
    leg.end = (line?.pointCount ?? 1) - 1;
    // Short of a penalty, a cost in time is the duration, and that spares reading every road's and turn's facts.
    const isDuration = costs.base.isDuration && legCosts[index] < LOCAL_ZONE_PENALTY;
    const setsOff = log.milliseconds + stoppedMs;
    leg.milliseconds = isDuration ? legCosts[index] : follow(costs, drive, setsOff) - setsOff;
    log.milliseconds += leg.milliseconds;
    log.meters += leg.meters;
  });
  line?.finish();
  return log;
}
