import type { LiveCosts } from '../cost/live-costs.js';
import type { TurnColumns } from '../map/format.js';
import { type Edge, NONE, type Turn } from '../map/ids.js';
import type { Spot } from './calls.js';

/** The drive between two stops: from a spot, round each turn, to a spot. */
export interface Drive {
  from: Spot;
  turns: Turn[];
  to: Spot;
}

/** Visits the part of each edge that a drive covers, with the turn onto it (NONE for the first). */
export function forEachPart(
  { vertexEdge, turnHead }: TurnColumns,
  { from, turns, to }: Drive,
  visit: (edge: Edge, from: number, to: number, turn: Turn) => void,
): void {
  const last = turns.length - 1;
  visit(vertexEdge[from.vertex], from.share, last < 0 ? to.share : 1, NONE);
  for (let step = 0; step <= last; step++)
    visit(vertexEdge[turnHead[turns[step]]], 0, step === last ? to.share : 1, turns[step]);
}

/** Visits each part with the milliseconds from departure until the vehicle gets there, and returns those at the end. */
export function follow(
  costs: LiveCosts,
  drive: Drive,
  start: number,
  visit?: (edge: Edge, from: number, to: number, elapsed: number, turn: Turn, duration: number) => void,
): number {
  let elapsed = start;
  forEachPart(costs.graph.turns, drive, (edge, from, to, turn) => {
    const duration = costs.durationMs(turn, edge, from, to, elapsed);
    visit?.(edge, from, to, elapsed, turn, duration);
    elapsed += duration;
  });
  return elapsed;
}
