import { type CostModel, LOCAL_ZONE_PENALTY } from '../cost/cost-model.js';
import type { Graph } from '../map/graph.js';
import { type Edge, forwardEdge, isBackward, NONE, reverseOf, type Vertex } from '../map/ids.js';
import type { Place } from './snap.js';

/** A share of the way along a vertex's edge. */
export interface Spot {
  vertex: Vertex;
  share: number;
}

export interface Departure extends Spot {
  penalty: number;
}

/** One way of calling at a stop: a vehicle that comes by any of the arrivals may leave by any of the departures. */
export interface Call {
  arrivals: Spot[];
  departures: Departure[];
}

/** Works out how a vehicle can come to a place and leave it. */
export class Stops {
  constructor(
    private readonly graph: Graph,
    private readonly costs: CostModel,
  ) {}

  /** The first or last stop of a route, where every direction is open. */
  callAtEnd(place: Place): Call {
    return this.call(place, this.edgesFrom(place));
  }

  callsOnTheWay(place: Place, turnAtStops: boolean): Call[] {
    const free = this.callAtEnd(place);
    // Stopping at a bollard or a private gate does not get a vehicle past it.
    const isAtBarrier = place.junction !== NONE && free.arrivals.some(({ vertex }) => this.costs.endsAtBarrier(vertex));
    if (turnAtStops && !isAtBarrier) return [free];
    return free.arrivals.map((spot) => {
      const back = turnAtStops
        ? this.call(place, [reverseOf(this.graph.turns.vertexEdge[spot.vertex])]).departures
        : [];
      return { arrivals: [spot], departures: [{ ...spot, penalty: 0 }, ...back] };
    });
  }

  private edgesFrom({ road, junction }: Place): Edge[] {
    return junction === NONE ? [forwardEdge(road), reverseOf(forwardEdge(road))] : this.graph.edgesFrom(junction);
  }

  private call(place: Place, exits: Edge[]): Call {
    const { graph, costs } = this;
    const shareOn = (edge: Edge, atJunction: number): number => {
      if (place.junction !== NONE) return atJunction;
      return isBackward(edge) ? 1 - place.share : place.share;
    };
    const entries = exits.map(reverseOf).filter((edge) => costs.isOpen(edge));
    const openExits = exits.filter((edge) => costs.isOpen(edge));
    // A stop that touches a public road is outside any local zone, and must not get a free short cut through one.
    const isInZone = entries.every((edge) => costs.isLocal(edge)) && openExits.every((edge) => costs.isLocal(edge));

    const arrivals: Spot[] = [];
    for (const edge of entries)
      for (const vertex of graph.verticesOf(edge)) arrivals.push({ vertex, share: shareOn(edge, 1) });
    const departures = openExits.map((edge) => ({
      vertex: graph.turns.edgeVertex[edge],
      share: shareOn(edge, 0),
      penalty: costs.isLocal(edge) && !isInZone ? LOCAL_ZONE_PENALTY : 0,
    }));
    return { arrivals, departures };
  }
}
