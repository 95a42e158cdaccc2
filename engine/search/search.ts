import { INFINITE } from '../cost/cost-model.js';
import type { LiveCosts } from '../cost/live-costs.js';
import type { Position } from '../geo.js';
import { NONE, type Turn, type Vertex } from '../map/ids.js';

export const ALGORITHMS = ['astar', 'dijkstra', 'hierarchy', 'astar-hierarchy'] as const;
export type Algorithm = (typeof ALGORITHMS)[number];

/** The end of a vertex's road, and the cost between it and the stop. */
export interface Terminal {
  vertex: Vertex;
  cost: number;
}

export interface Source extends Terminal {
  /** Milliseconds since departure. */
  elapsed: number;
}

/** From the end of a vertex, round a turn and a share of the way along its head. With no turn (NONE), that end itself. */
export interface Target {
  vertex: Vertex;
  turn: Turn;
  share: number;
}

export interface Problem {
  costs: LiveCosts;
  sources: readonly Source[];
  targets: readonly Target[];
  /** Where the targets lead. */
  goal: Position;
  /** Only a path that costs less than this is of interest. */
  ceiling: number;
  /** A* gives up after settling this many vertices. */
  mostSettled?: number;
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
  algorithm: Algorithm;
  /** There is no answer yet, rather than no path. */
  gaveUp?: boolean;
}

export type Search = (problem: Problem) => Outcome;

export function targetCost(costs: LiveCosts, { vertex, turn, share }: Target, elapsed: number): number {
  return turn === NONE ? 0 : costs.turnCost(vertex, turn, share, elapsed);
}

/** The targets as they cost with no closure, which is never more than they really do. */
export function floorTerminals({ targets, costs }: Problem): Terminal[] {
  return targets.map(({ vertex, turn, share }) => ({
    vertex,
    cost: turn === NONE ? 0 : costs.base.turnCost(vertex, turn, share),
  }));
}

/** The index of the cheapest terminal at a vertex, or -1. */
export function cheapestAt(terminals: readonly Terminal[], vertex: Vertex): number {
  let cheapest = -1;
  for (let index = 0; index < terminals.length; index++) {
    if (terminals[index].vertex !== vertex) continue;
    if (cheapest < 0 || terminals[index].cost < terminals[cheapest].cost) cheapest = index;
  }
  return cheapest;
}

/**
 * Whether a path surely costs what it does under `other` costs, which differ only by closures, bars and timed rules.
 * It looks only where there are such, which is much quicker than `retrace`.
 */
export function surelyCostsAsUnder(other: LiveCosts, { costs, sources, targets }: Problem, path: Path): boolean {
  const { turnHead } = costs.graph.turns;
  const { elapsed } = sources[cheapestAt(sources, path.source)];
  const until = costs.base.objective === 'time' ? elapsed + path.cost : Infinity;
  const agrees = (tail: Vertex, turn: Turn, share: number): boolean =>
    !costs.isEventful(turn) ||
    (costs.isSteady(turn, elapsed, until) &&
      costs.turnCost(tail, turn, share, elapsed) === other.turnCost(tail, turn, share, 0));
  let tail = path.source;
  for (const turn of path.turns) {
    if (!agrees(tail, turn, 1)) return false;
    tail = turnHead[turn];
  }
  const { turn, share } = targets[path.target];
  return turn === NONE || agrees(tail, turn, share);
}

/**
 * Drives a path under the problem's costs: what it really costs, and when it gets to its target's vertex.
 * `passed` is given the cost and time at the end of each vertex.
 */
export function retrace(
  { costs, sources, targets }: Problem,
  path: Path,
  passed?: Source[],
): { cost: number; elapsed: number } {
  const { turnHead } = costs.graph.turns;
  const { isTimed } = costs;
  let { vertex, cost, elapsed } = sources[cheapestAt(sources, path.source)];
  passed?.push({ vertex, cost, elapsed });
  for (const turn of path.turns) {
    const step = costs.turnCost(vertex, turn, 1, elapsed);
    cost += step;
    vertex = turnHead[turn];
    if (isTimed) elapsed += costs.stepDurationMs(turn, step, elapsed);
    passed?.push({ vertex, cost, elapsed });
  }
  return { cost: Math.min(cost + targetCost(costs, targets[path.target], elapsed), INFINITE), elapsed };
}
