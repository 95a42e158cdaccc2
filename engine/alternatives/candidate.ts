import type { Path } from '../search/search.js';

/** Of the main route's cost: how much more an alternative may cost. */
export const MOST_STRETCH = 0.25;
/** The same, of the cost of the part that it bypasses. */
export const MOST_DETOUR_STRETCH = 0.4;
/** Of the main route's length: how much any two routes may have in common. */
export const MOST_SHARED = 0.7;
/** Of the cost of an alternative's own part: no piece of it this short has a cheaper way between its ends. */
export const OPTIMAL_SHARE = 0.25;

/**
 * The cheapest path through a via vertex. Its plateau is the run of vertices that all give this same path, so it is
 * the cheapest way from its source to the plateau's last vertex, and from the first to its target.
 * Vertices are counted along the path, with the source as 0.
 */
export interface Candidate {
  path: Path;
  plateauFirst: number;
  plateauLast: number;
}
