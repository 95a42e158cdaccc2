// A trip road by road, with its line: what directions and annotations are made from.
import type { LiveCosts } from '../cost/live-costs.js';
import { type Edge, isBackward, NONE, roadOf, type Turn, type Vertex } from '../map/ids.js';
import { follow } from '../queries/drive.js';
import { Line } from '../queries/line.js';
import type { Place } from '../queries/snap.js';
import type { Trip } from '../queries/trip.js';
import { drawPart, type Totals } from '../queries/trip-log.js';

/** What is driven of one edge. */
export interface Part extends Totals {
  edge: Edge;
  vertex: Vertex;
  from: number;
  to: number;
  /** Onto it, or NONE after a stop. Its delay is in `milliseconds` too. */
  turn: Turn;
  /** Its first and last positions in the line. */
  start: number;
  end: number;
}

export interface CourseLeg {
  /** Empty if both stops are in one place. */
  parts: Part[];
  /** Indexes into the trip's places. */
  fromStop: number;
  toStop: number;
  start: number;
  end: number;
}

/** Also notes the map's point at each position. For a stop in mid-segment, that is the next one ahead. */
export class CourseLine extends Line {
  readonly points: number[] = [];

  override addPoint(pointPosition: Int32Array, point: number): void {
    super.addPoint(pointPosition, point);
    this.points[this.pointCount - 1] = point;
  }
}

export interface Course {
  line: CourseLine;
  legs: CourseLeg[];
}

export const pointAhead = ({ point }: Place, edge: Edge): number => (isBackward(edge) ? point : point + 1);

function addPart({ parts }: CourseLeg, part: Part): void {
  const last = parts.at(-1);
  if (last?.edge !== part.edge || last.to !== part.from) {
    parts.push(part);
    return;
  }
  Object.assign(last, {
    to: part.to,
    end: part.end,
    meters: last.meters + part.meters,
    milliseconds: last.milliseconds + part.milliseconds,
  });
}

/** A leg ends only at the stops in `legEnds`, if that is given, and passes through the others. */
export function courseOf(costs: LiveCosts, { drives, places, stopsMs }: Trip, legEnds?: ReadonlySet<number>): Course {
  const { roads, turns } = costs.graph;
  const line = new CourseLine();
  const legs: CourseLeg[] = [];
  let elapsed = 0;
  line.begin(places[0].position);
  drives.forEach((drive, stop) => {
    const at = line.pointCount - 1;
    if (stop === 0 || (legEnds?.has(stop) ?? true))
      legs.push({ parts: [], fromStop: stop, toStop: stop, start: at, end: at });
    const leg = legs[legs.length - 1];
    const [joins, leaves] = [places[stop], places[stop + 1]];
    leg.toStop = stop + 1;
    if (stop > 0) elapsed += stopsMs[stop];
    if (!drive) return;
    elapsed = follow(costs, drive, elapsed, (edge, from, to, _, turn, milliseconds) => {
      if (from === to) {
        const last = leg.parts.at(-1);
        if (last) last.milliseconds += milliseconds;
        return;
      }
      const start = line.pointCount - 1;
      drawPart(line, roads, edge, from > 0 ? joins : undefined, to < 1 ? leaves : undefined);
      if (to < 1) {
        line.add(leaves.position.latE7, leaves.position.lonE7);
        line.points[line.pointCount - 1] ??= pointAhead(leaves, edge);
      }
      const vertex = turn === NONE ? drive.from.vertex : turns.turnHead[turn];
      const meters = (to - from) * roads.roadLengthMeters[roadOf(edge)];
      addPart(leg, { edge, vertex, from, to, turn, meters, milliseconds, start, end: line.pointCount - 1 });
    });
    leg.end = line.pointCount - 1;
  });
  return { line, legs };
}

export function totalsOf(parts: readonly Totals[], start = 0, end = parts.length): Totals {
  const totals = { meters: 0, milliseconds: 0 };
  for (let index = start; index < end; index++) {
    totals.meters += parts[index].meters;
    totals.milliseconds += parts[index].milliseconds;
  }
  return totals;
}
