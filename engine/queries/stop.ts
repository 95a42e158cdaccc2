import { type CostModel, LOCAL_ZONE_PENALTY } from '../cost/cost-model.js';
import type { LiveCosts } from '../cost/live-costs.js';
import type { Graph } from '../map/graph.js';
import { type Edge, NONE, reverseOf, type Vertex } from '../map/ids.js';
import { alongEdge, edgesOf } from '../map/stretch.js';
import type { Place } from './snap.js';

/** Ends the walk round a ring road that has no side road. */
const MOST_DEAD_END_ROADS = 200;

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
  private readonly graph: Graph;
  private readonly costs: CostModel;

  constructor(private readonly live: LiveCosts) {
    this.graph = live.graph;
    this.costs = live.base;
  }

  /** The first or last stop of a route, where every direction is open. */
  callAtEnd(place: Place): Call {
    return this.call(place, this.edgesFrom(place));
  }

  callsOnTheWay(place: Place, turnAtStops: boolean, elapsed: number): Call[] {
    const free = this.callAtEnd(place);
    // Stopping at a bollard or a private gate does not get a vehicle past it.
    const isAtBarrier = place.junction !== NONE && free.arrivals.some(({ vertex }) => this.costs.endsAtBarrier(vertex));
    if (turnAtStops && !isAtBarrier) return [free];
    return free.arrivals.map((spot) => {
      const back =
        turnAtStops || this.facesClosure(spot, elapsed)
          ? this.call(place, [reverseOf(this.graph.turns.vertexEdge[spot.vertex])]).departures
          : [];
      return { arrivals: [spot], departures: [{ ...spot, penalty: 0 }, ...back] };
    });
  }

  /** Whether a closure ahead, with no side road before it, has made the road a dead end. */
  private facesClosure(spot: Spot, elapsed: number): boolean {
    if (!this.live.hasClosures) return false;
    let edge = this.graph.turns.vertexEdge[spot.vertex];
    for (let roads = 0; roads < MOST_DEAD_END_ROADS; roads++) {
      if (this.live.shuts(edge, roads === 0 ? spot.share : 0, 1, elapsed)) return true;
      const exits = this.graph.edgesFrom(this.graph.roads.edgeTail[reverseOf(edge)]);
      if (exits.length !== 2) return false;
      edge = exits[exits[0] === reverseOf(edge) ? 1 : 0];
    }
    return false;
  }

  private edgesFrom({ road, junction }: Place): Edge[] {
    return junction === NONE ? edgesOf(road) : this.graph.edgesFrom(junction);
  }

  private call(place: Place, exits: Edge[]): Call {
    const { graph, costs } = this;
    const shareOn = (edge: Edge, atJunction: number): number =>
      place.junction === NONE ? alongEdge(edge, place.share) : atJunction;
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
