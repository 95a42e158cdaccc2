import { INFINITE } from '../cost/cost-model.js';
import { type Edge, NONE } from '../map/ids.js';
import { alongEdge, edgesOf, shareOf } from '../map/stretch.js';
import { reachOf } from './fixes.js';
import type { Sighting } from './sightings.js';
import type { PastRoads } from './trace-query.js';

const MOST_CANDIDATES = 24;

/** A place and a direction in which the vehicle may have been. */
export interface Candidate {
  edge: Edge;
  share: number;
  misfit: number;
}

/** The negative logarithm of how likely Gaussian noise makes an error, less that of no error. */
export const misfitOf = (meters: number, noiseMeters: number): number => (meters / noiseMeters) ** 2 / 2;

/** Nearest first. */
export function candidatesFor(sighting: Sighting, { snapper, costs }: PastRoads): Candidate[] {
  const { graph, index } = snapper.map;
  const nearby = index.within(sighting.position, reachOf(sighting)).sort((a, b) => a.offsetMeters - b.offsetMeters);
  const candidates: Candidate[] = [];
  for (const projection of nearby) {
    if (candidates.length >= MOST_CANDIDATES) break;
    let share: number | undefined;
    for (const edge of edgesOf(projection.road)) {
      if (graph.turns.edgeVertex[edge] === NONE || costs.edgeCost(edge, 0, 1, 0) >= INFINITE) continue;
      share ??= shareOf(projection, graph.roads);
      const misfit = misfitOf(projection.offsetMeters, sighting.noiseMeters);
      candidates.push({ edge, share: alongEdge(edge, share), misfit });
    }
  }
  return candidates;
}
