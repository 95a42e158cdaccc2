// Works out how a vehicle can come to a place and leave it.
import { LOCAL_ZONE_PENALTY } from '../cost/cost-model.js';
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
  /** Whether it takes every direction that the place has. */
  isFree: boolean;
  arrivals: Spot[];
  departures(elapsed: number): Departure[];
}

const shareOn = ({ junction, share }: Place, edge: Edge, atJunction: number): number =>
  junction === NONE ? alongEdge(edge, share) : atJunction;

export function exitsFrom(graph: Graph, { road, junction }: Place): Edge[] {
  return junction === NONE ? edgesOf(road) : graph.edgesFrom(junction);
}

export function arrivalsAt({ graph, base }: LiveCosts, place: Place): Spot[] {
  const arrivals: Spot[] = [];
  for (const exit of exitsFrom(graph, place)) {
    const edge = reverseOf(exit);
    if (!base.isOpen(edge) || (place.onlyEdge !== NONE && edge !== place.onlyEdge)) continue;
    for (const vertex of graph.verticesOf(edge)) arrivals.push({ vertex, share: shareOn(place, edge, 1) });
  }
  return arrivals;
}

export function departuresFrom(
  costs: LiveCosts,
  place: Place,
  elapsed: number,
  exits = place.onlyEdge === NONE ? exitsFrom(costs.graph, place) : [place.onlyEdge],
): Departure[] {
  const { graph, base } = costs;
  const time = costs.timeAt(elapsed);
  // A stop that touches a public road is outside any local zone, and must not get a free short cut through one.
  const isPublic = (edge: Edge): boolean => base.isOpen(edge, time) && !base.isLocal(edge, time);
  const departures: Departure[] = [];
  for (const edge of exits) {
    if (!base.isOpen(edge)) continue;
    const entersZone = base.isLocal(edge, time) && exits.some((exit) => isPublic(exit) || isPublic(reverseOf(exit)));
    const penalty = entersZone ? LOCAL_ZONE_PENALTY : 0;
    departures.push({ vertex: graph.turns.edgeVertex[edge], share: shareOn(place, edge, 0), penalty });
  }
  return departures;
}

/** Whether something ahead that the map does not know of, with no side road before it, has made the road a dead end. */
function isCutShort(costs: LiveCosts, spot: Spot, elapsed: number): boolean {
  const { graph, base } = costs;
  let edge = graph.turns.vertexEdge[spot.vertex];
  for (let roads = 0; roads < MOST_DEAD_END_ROADS; roads++) {
    if (costs.shuts(edge, roads === 0 ? spot.share : 0, 1, elapsed) || base.isAvoided(edge)) return true;
    const exits = graph.edgesFrom(graph.roads.edgeTail[reverseOf(edge)]);
    if (exits.length !== 2) return false;
    edge = exits[exits[0] === reverseOf(edge) ? 1 : 0];
  }
  return false;
}

/** As at the first or last stop of a route, where every direction is open. */
export function freeCall(costs: LiveCosts, place: Place): Call {
  return {
    isFree: true,
    arrivals: arrivalsAt(costs, place),
    departures: (elapsed) => departuresFrom(costs, place, elapsed),
  };
}

export function callsOnTheWay(costs: LiveCosts, place: Place, turnAtStops: boolean): Call[] {
  const free = freeCall(costs, place);
  const mayTurn = turnAtStops && place.onlyEdge === NONE;
  // Stopping at a bollard or a private gate does not get a vehicle past it.
  const isAtBarrier = place.junction !== NONE && free.arrivals.some(({ vertex }) => costs.base.endsAtBarrier(vertex));
  if (mayTurn && !isAtBarrier) return [free];
  return free.arrivals.map((spot) => ({
    isFree: false,
    arrivals: [spot],
    departures(elapsed) {
      const back = reverseOf(costs.graph.turns.vertexEdge[spot.vertex]);
      const turnsRound = mayTurn || isCutShort(costs, spot, elapsed);
      return [{ ...spot, penalty: 0 }, ...(turnsRound ? departuresFrom(costs, place, elapsed, [back]) : [])];
    },
  }));
}
