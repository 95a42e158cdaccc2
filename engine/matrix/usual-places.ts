import { INFINITE } from '../cost/cost-model.js';
import { NONE, roadOf, type Vertex } from '../map/ids.js';
import { edgesOf } from '../map/stretch.js';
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
 * A stop that is shut, or that no road joins to the network, moves to one place for nearly every leg.
 * Moving it beforehand spares each of its cells from finding that out.
 */
export class UsualPlaces {
  readonly places: Place[];
  /** The indexes of the stops that may stay put for another such: those by a fragment, and those at a shut junction. */
  readonly doubtful = new Set<number>();
  hasMovedOffClosures = false;
  private readonly byFragment = new Set<number>();

  constructor(
    private readonly query: Query,
    private readonly stops: Stop[],
  ) {
    const { index, graph } = query.map;
    this.places = stops.map(({ place }) => place);
    this.places.forEach((place, stop) => {
      const roads = place.junction === NONE ? [place.road] : exitsFrom(graph, place).map(roadOf);
      if (roads.some((road) => index.isFragment(road))) this.byFragment.add(stop);
      if (this.byFragment.has(stop) || (place.junction !== NONE && stops[stop].isMovable)) this.doubtful.add(stop);
    });
  }

  move(side: 'sources' | 'targets', others: UsualPlaces, moves: Map<Stop, Place>): void {
    if (others.doubtful.size === others.places.length) return;
    this.stops.forEach((stop, index) => {
      const moved = this.byFragment.has(index) ? this.offFragment(stop, side) : this.offClosure(stop);
      if (moved !== stop.place) moves.set(stop, (this.places[index] = moved));
    });
  }

  private offFragment(stop: Stop, side: 'sources' | 'targets'): Place {
    const moved = stop.offFragment(stop.place);
    return moved !== stop.place && isCutOff(this.query, stop.place, side) ? moved : stop.place;
  }

  private offClosure(stop: Stop): Place {
    const { place } = stop;
    const mayBeShut = place.junction !== NONE || edgesOf(place.road).some((edge) => this.query.costs.shuts(edge, 0, 1));
    const moved = mayBeShut ? (stop.openChoices(place, 0).at(0) ?? place) : place;
    this.hasMovedOffClosures ||= moved !== place;
    return moved;
  }
}
