// What each arc of a metric stands for: one turn, or two arcs in driving order. Those two lie in the rows of one vertex,
// so the second is stored as its distance from the first. That takes six bytes an arc, side by side in memory.
import type { Turn } from '../map/ids.js';
import { mapSized } from '../memory.js';

export type Parts = Int16Array;

export const PARTS_BYTES_PER_ARC = 6;
/** In both rows of a vertex. A country's largest has a few thousand. */
export const MOST_ARCS_PER_VERTEX = 2 ** 15;

export const partsFor = (arcCount: number): Parts => mapSized(Int16Array, 3 * arcCount);

/** Negative for a turn: see `turnOf`. */
export const firstPart = (parts: Parts, arc: number): number => (parts[3 * arc] << 16) | (parts[3 * arc + 1] & 0xffff);
export const secondPart = (parts: Parts, arc: number, first: number): number => first + parts[3 * arc + 2];
export const turnOf = (first: number): Turn => ~first;

export function setParts(parts: Parts, arc: number, first: number, second: number): void {
  parts[3 * arc] = first >> 16;
  parts[3 * arc + 1] = first;
  parts[3 * arc + 2] = second - first;
}

export function setTurnPart(parts: Parts, arc: number, turn: Turn): void {
  setParts(parts, arc, ~turn, ~turn);
}
