// Turns a request's points into fixes, and cuts them where time has a gap.
import { MilepostError } from '../errors.js';
import { type Position, toPosition } from '../geo.js';
import type { Snapper } from '../queries/snap.js';
import { readTime } from '../time.js';
import type { TracePoint } from './request.js';

const USUAL_NOISE_METERS = 10;
/** However good the receiver, a lane is not on its road's line. */
const LEAST_NOISE_METERS = 5;
const MOST_NOISE_METERS = 100;
/** A gap is longer than both a minute and this many of the trace's usual intervals. */
const LEAST_GAP_MS = 60_000;
const LEAST_GAP_INTERVALS = 5;
/** `Date.parse` reads these far faster than `readTime`, but would roll a day that some month lacks into the next. */
const PLAIN_TIME = /^\d{4}-\d\d-([01]\d|2[0-8])T[\d:.]+(Z|[+-]\d\d:\d\d)$/;

export interface Fix {
  /** In the request. */
  index: number;
  position: Position;
  /** NaN if it is not known. */
  time: number;
  /** The standard deviation of its error along one axis. */
  noiseMeters: number;
}

/** How far from a fix its road may be. */
export const reachOf = ({ noiseMeters }: { noiseMeters: number }): number => Math.min(4 * noiseMeters + 10, 200);

function zoneOf(points: readonly TracePoint[], snapper: Snapper): string {
  const { info, graph } = snapper.map;
  for (const point of info.timeZones.length > 1 ? points : []) {
    const place = snapper.nearest(toPosition(point)).at(0);
    if (place) return graph.factsOf(place.road).timeZone;
  }
  return info.timeZones[0];
}

export function readFixes(points: readonly TracePoint[], snapper: Snapper): Fix[] {
  let zone: string | undefined;
  let latest = -Infinity;
  const timeOf = (given: string | number, index: number): number => {
    if (typeof given === 'number') return 1000 * given;
    const plain = PLAIN_TIME.test(given) ? Date.parse(given) : NaN;
    return plain || readTime(`points[${index}].time`, given, (zone ??= zoneOf(points, snapper)));
  };
  return points.map((point, index) => {
    const time = point.time === undefined ? NaN : timeOf(point.time, index);
    if (time < latest) {
      const message = `points[${index}].time: ${point.time} is before an earlier point's. Put the points in order of time.`;
      throw new MilepostError('invalid_request', message, { point: index });
    }
    if (time > latest) latest = time;
    // Receivers write 0 for an accuracy that they do not know.
    const noiseMeters = Math.min(Math.max(point.accuracy || USUAL_NOISE_METERS, LEAST_NOISE_METERS), MOST_NOISE_METERS);
    return { index, position: toPosition(point), time, noiseMeters };
  });
}

export function splitAtGaps(fixes: readonly Fix[]): Fix[][] {
  const intervals = fixes.map(({ time }, index) => (index > 0 ? time - fixes[index - 1].time : NaN));
  const known = Float64Array.from(intervals.filter((interval) => interval > 0)).sort();
  const longest = Math.max(LEAST_GAP_MS, LEAST_GAP_INTERVALS * (known.at((known.length - 1) >> 1) ?? 0));
  const runs: Fix[][] = [[]];
  fixes.forEach((fix, index) => {
    if (intervals[index] > longest) runs.push([]);
    runs[runs.length - 1].push(fix);
  });
  return runs;
}
