import { terminalsUnder } from '../hierarchy/live-search.js';
import type { RoadMap } from '../map/road-map.js';
import type { Query } from '../queries/query.js';
import type { Trip, TripPlanner } from '../queries/trip.js';
import { Overlap } from './overlap.js';
import { plateauCandidates } from './plateaus.js';
import { Selection } from './selection.js';
import { SeparatorVias } from './separator-vias.js';
import { WholeLeg } from './whole-leg.js';

/** Arrays that grow with a map. They are made when it is first asked for alternatives, and go when it does. */
const scratchByMap = new WeakMap<RoadMap, { overlap: Overlap; vias?: SeparatorVias }>();

/** Up to `count` other routes between the places of a trip with one leg, cheapest first. */
export function findAlternatives({ map, searches }: Query, { costs }: TripPlanner, best: Trip, count: number): Trip[] {
  const [drive] = best.drives;
  if (!drive || best.drives.length > 1) return [];
  const scratch = scratchByMap.get(map) ?? { overlap: new Overlap(map.graph) };
  scratchByMap.set(map, scratch);
  scratch.overlap.begin(drive);

  const leg = new WholeLeg(costs, best, drive, map.horizonMs);
  const { problem } = leg;
  const selection = new Selection(leg, scratch.overlap, searches.search('auto'), count);
  const live = searches.metricBelow(problem);
  if (live?.metric) {
    const vias = (scratch.vias ??= new SeparatorVias(map));
    selection.takeFrom(vias.candidates(leg, terminalsUnder(live, problem), live.metric, selection));
  }
  if (!live || selection.wasMisled) selection.takeFrom(plateauCandidates(searches, problem, leg.reach));
  return selection.trips.sort((a, b) => a.cost - b.cost);
}
