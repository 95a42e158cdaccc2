import { type CourseLeg, type CourseLine, pointAhead } from '../directions/course.js';
import { isBackward, NONE, reverseOf } from '../map/ids.js';
import { segmentMeters, startPoint } from '../map/points.js';
import type { Query } from '../queries/query.js';
import type { Place } from '../queries/snap.js';
import type { Annotation } from './api.js';

const SOURCES = { datasource_names: ['map', 'live speeds'] };

const inTenths = (value: number): number => Math.round(10 * value) / 10;

/** The node behind the leg's start, and then the one at or after the end of each segment. */
function nodesOf({ map }: Query, { parts, start, end }: CourseLeg, line: CourseLine, from: Place): number[] {
  const first = parts.at(0);
  let behind = from.point;
  if (first)
    behind =
      first.from > 0 ? pointAhead(from, reverseOf(first.edge)) : startPoint(map.graph.roads.firstPoint, first.edge);
  const ahead =
    end > start ? line.points.slice(start + 1, end + 1) : [behind + (first && isBackward(first.edge) ? -1 : 1)];
  return [behind, ...ahead].map((point) => map.pointNode[point]);
}

/** A value for each segment of a leg's line. Turns take no time here, as in OSRM. */
export function annotationOf(
  query: Query,
  leg: CourseLeg,
  line: CourseLine,
  from: Place,
  wanted: Annotation[],
): object {
  const positions = line.view();
  const liveSpeeds = query.searches.modelsAt(query.departAt).traffic?.msPerMeter;
  const [distance, duration, speed, datasources]: number[][] = [[], [], [], []];
  for (const { edge, turn, meters, milliseconds, start, end } of leg.parts) {
    const drivenMs = milliseconds - (turn === NONE ? 0 : query.costs.base.turnDelayMs(turn));
    const metersPerSecond = (1000 * meters) / drivenMs || Infinity;
    for (let at = start; at < end; at++) {
      const length = segmentMeters(positions, at);
      distance.push(Math.round(1000 * length) / 1000);
      duration.push(inTenths(length / metersPerSecond));
      speed.push(metersPerSecond === Infinity ? 0 : inTenths(metersPerSecond));
      datasources.push(liveSpeeds?.[edge] ? 1 : 0);
    }
  }
  if (distance.length === 0) for (const values of [distance, duration, speed, datasources]) values.push(0);
  const all = { distance, duration, speed, datasources, weight: duration };
  return {
    ...Object.fromEntries(wanted.map((name) => [name, name === 'nodes' ? nodesOf(query, leg, line, from) : all[name]])),
    ...(wanted.includes('datasources') && { metadata: SOURCES }),
  };
}
