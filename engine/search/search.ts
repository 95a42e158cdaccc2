import type { Position } from '../geo.js';
import type { Turn, Vertex } from '../map/ids.js';

/** The end of a vertex's road, and the cost between it and the stop. */
export interface Terminal {
  vertex: Vertex;
  cost: number;
}

export interface Problem {
  sources: readonly Terminal[];
  targets: readonly Terminal[];
  /** Where the targets lead. */
  goal: Position;
  /** Only a path that costs less than this is of interest. */
  ceiling: number;
}

export interface Path {
  /** With the source's and the target's own costs. */
  cost: number;
  source: Vertex;
  turns: Turn[];
  /** Index into the problem's targets. */
  target: number;
}

export interface Outcome {
  path: Path | undefined;
  settled: number;
}

export type Search = (problem: Problem) => Outcome;

/** The index of the cheapest terminal at a vertex, or -1. */
export function cheapestAt(terminals: readonly Terminal[], vertex: Vertex): number {
  let cheapest = -1;
  for (let index = 0; index < terminals.length; index++) {
    if (terminals[index].vertex !== vertex) continue;
    if (cheapest < 0 || terminals[index].cost < terminals[cheapest].cost) cheapest = index;
  }
  return cheapest;
}
