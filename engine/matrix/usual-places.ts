import { INFINITE } from '../cost/cost-model.js';
import { NONE, roadOf, type Vertex } from '../map/ids.js';
import { arrivalsAt, departuresFrom, exitsFrom } from '../queries/calls.js';
import { sourceFor, startsOf, targetsFor } from '../queries/leg-ends.js';
import type { Query } from '../queries/query.js';
import type { Place } from '../queries/snap.js';
import type { Stop } from '../queries/stop.js';
import { NO_BOUND } from '../search/astar.js';

/** Whether only fragments can be reached from a place, or lead to it, even with no limit or closure in the way. */
function isCutOff(query: Query, place: Place, side: 'sources' | 'targets'): boolean {
  const { map, searches } = query;
  const costs = query.looseCosts();
  let isWithin = true;
  const visit = (vertex: Vertex): boolean =>
    (isWithin &&= map.index.isFragment(roadOf(map.graph.turns.vertexEdge[vertex])));
  if (side === 'sources') {
    const sources = startsOf(departuresFrom(costs, place, 0)).map((start) => sourceFor(costs, start));
    searches.aStar.search(
      { costs, sources, targets: [], goal: place.position, ceiling: INFINITE },
      NO_BOUND,
      'dijkstra',
      visit,
    );
  } else {
    const targets = targetsFor(costs, arrivalsAt(costs, place));
    searches.backward.search(targets, (tail, turn, share) => costs.turnCost(tail, turn, share, 0), visit);
  }
  return isWithin;
}

/**
 * A stop that no road joins to the network moves for every leg whose other end is clear of fragments.
 * Moving it beforehand spares each of its cells from finding that out.
 */
export class UsualPlaces {
  readonly places: Place[];
  /** The indexes of the stops that are not clear of fragments. */
  readonly nearFragments = new Set<number>();

  constructor(
    private readonly query: Query,
    private readonly stops: Stop[],
  ) {
    const { index, graph } = query.map;
    this.places = stops.map(({ place }) => place);
    this.places.forEach((place, stop) => {
      const roads = place.junction === NONE ? [place.road] : exitsFrom(graph, place).map(roadOf);
      if (roads.some((road) => index.isFragment(road))) this.nearFragments.add(stop);
    });
  }

  moveOffFragments(side: 'sources' | 'targets', others: UsualPlaces, moves: Map<Stop, Place>): void {
    if (others.nearFragments.size === others.places.length) return;
    for (const index of this.nearFragments) {
      const stop = this.stops[index];
      const moved = stop.offFragment(stop.place);
      if (moved !== stop.place && isCutOff(this.query, stop.place, side)) moves.set(stop, (this.places[index] = moved));
    }
  }
}
