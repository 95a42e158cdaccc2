// Simulates GPS traces of known drives, and measures how much of a drive a match recovers.
import { E7, longitudeScale, METERS_PER_E7 } from '../engine/geo.js';
import { fromCoordinates, metersBetween } from '../engine/map/stretch.js';
import type { Route } from '../engine/queries/responses.js';

/** Longitude first. */
export type Coordinates = readonly (readonly [number, number])[];

export interface Receiver {
  /** The standard deviation of the error, east and north alike. */
  noiseMeters: number;
  intervalSeconds: number;
  /** Gives numbers above 0 and below 1. */
  random: () => number;
}

export interface SimulatedFix {
  lat: number;
  lon: number;
  /** Seconds since 1970. */
  time: number;
}

export interface Recovery {
  drivenMeters: number;
  /** Driven, and matched in the same direction. */
  recoveredMeters: number;
  /** Matched, and not driven. */
  addedMeters: number;
}

const START_SECONDS = Date.UTC(2026, 5, 1, 12) / 1000;
/** Programs round coordinates differently, and lanes of different roads are further apart than this. */
const SAME_LINE_METERS = 0.5;

const lengthsOf = (line: Coordinates): number[] =>
  line.slice(1).map((to, from) => metersBetween(fromCoordinates(line[from]), fromCoordinates(to)));
const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

/** Drives a route at its mean speed, with a fix at each interval and one on arrival. */
export function simulateTrace(route: Pick<Route, 'geometry' | 'duration'>, receiver: Receiver): SimulatedFix[] {
  const { noiseMeters, intervalSeconds, random } = receiver;
  const line = route.geometry?.coordinates ?? [];
  const lengths = lengthsOf(line);
  const speed = sum(lengths) / route.duration;
  const noiseDegrees = (): number =>
    (noiseMeters * Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random())) / METERS_PER_E7 / E7;
  let [segment, passed] = [0, 0];
  return Array.from({ length: Math.ceil(route.duration / intervalSeconds) + 1 }, (_, index) => {
    const seconds = Math.min(index * intervalSeconds, route.duration);
    while (segment < lengths.length - 1 && passed + lengths[segment] < seconds * speed) passed += lengths[segment++];
    const share = (seconds * speed - passed) / lengths[segment] || 0;
    const [lon, lat] = line[segment].map((from, axis) => from + share * (line[segment + 1][axis] - from));
    return {
      lat: lat + noiseDegrees(),
      lon: lon + noiseDegrees() / longitudeScale(lat * E7),
      time: START_SECONDS + Math.ceil(seconds),
    };
  });
}

/** The metres of one segment that lie along the segments of other lines, in their direction. */
function coveredMeters([start, end]: Coordinates, lines: readonly Coordinates[]): number {
  const north = METERS_PER_E7 * E7;
  const east = north * longitudeScale(start[1] * E7);
  const [x, y] = [(end[0] - start[0]) * east, (end[1] - start[1]) * north];
  const length = Math.hypot(x, y);
  const along = ([lon, lat]: Coordinates[0]): number =>
    ((lon - start[0]) * east * x + (lat - start[1]) * north * y) / length;
  const aside = ([lon, lat]: Coordinates[0]): number =>
    ((lon - start[0]) * east * y - (lat - start[1]) * north * x) / length;
  const spans: [number, number][] = [];
  for (const line of lines) {
    for (let point = 1; point < line.length; point++) {
      const [a, b] = [line[point - 1], line[point]];
      const span: [number, number] = [Math.max(0, along(a)), Math.min(length, along(b))];
      const asideAt = (meters: number): number =>
        aside(a) + ((aside(b) - aside(a)) * (meters - along(a))) / (along(b) - along(a));
      if (span[0] < span[1] && span.every((meters) => Math.abs(asideAt(meters)) <= SAME_LINE_METERS)) spans.push(span);
    }
  }
  let [covered, reached] = [0, 0];
  for (const [from, to] of spans.sort((a, b) => a[0] - b[0])) {
    covered += Math.max(0, to - Math.max(from, reached));
    reached = Math.max(reached, to);
  }
  return covered;
}

/** Compares lines alone, so that it can judge any program's match. */
export function recoveryOf(driven: Coordinates, matched: readonly Coordinates[]): Recovery {
  const recoveredMeters = sum(driven.slice(1).map((to, from) => coveredMeters([driven[from], to], matched)));
  const addedMeters = Math.max(0, sum(matched.flatMap(lengthsOf)) - recoveredMeters);
  return { drivenMeters: sum(lengthsOf(driven)), recoveredMeters, addedMeters };
}

/** The shares of all the length driven that were recovered, and that were added. */
export function recoveredShare(recoveries: readonly Recovery[]): { recovered: number; added: number } {
  const total = (name: keyof Recovery): number => sum(recoveries.map((recovery) => recovery[name]));
  return {
    recovered: total('recoveredMeters') / total('drivenMeters'),
    added: total('addedMeters') / total('drivenMeters'),
  };
}
