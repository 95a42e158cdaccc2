import { FREE } from '../cost/access.js';
import { INFINITE, LOCAL_ZONE_PENALTY } from '../cost/cost-model.js';
import { haversineMeters, longitudeScale } from '../geo.js';
import type { Vertex } from '../map/ids.js';
import type { Bound } from './astar.js';
import { floorTerminals, type Problem, type Terminal } from './search.js';

/** Road lengths are stored in single precision, which may round them down by less than this. */
const LENGTH_PRECISION = 1 - 1e-6;

/** The local roads that lead to the targets, unless there is ever a way in with no penalty. */
function localZone({ costs: { graph, base } }: Problem, targets: Terminal[]): Set<Vertex> | undefined {
  const { vertexEdge } = graph.turns;
  const zone = new Set(targets.flatMap(({ vertex, cost }) => (cost < LOCAL_ZONE_PENALTY ? vertex : [])));
  for (const vertex of zone) {
    if (base.accessOn(vertexEdge[vertex]) & FREE) return undefined;
    graph.forEachTurnInto(vertex, (tail) => base.isLocal(vertexEdge[tail]) && zone.add(tail));
  }
  return zone;
}

/** The great-circle distance to the goal at the map's top speed, times `weight`. */
export function haversineBound(problem: Problem, weight: number): Bound {
  const { goal } = problem;
  const { graph, base: costs } = problem.costs;
  const targets = floorTerminals(problem);
  const costPerMeter = costs.leastCostPerMeter * LENGTH_PRECISION;
  const goalScale = longitudeScale(goal.latE7);
  const straightLine: Bound = (vertex) => {
    const { latE7, lonE7 } = graph.endPosition(vertex);
    return Math.floor(haversineMeters(latE7, lonE7, goal.latE7, goal.lonE7, goalScale) * costPerMeter);
  };

  // A stop on a local road costs every outsider the penalty. Left out of the bound, it would make A* search the whole map.
  const zone = localZone(problem, targets);
  const penalty: Bound = (vertex) => (zone && !zone.has(vertex) ? LOCAL_ZONE_PENALTY : 0);

  // A stop is interpolated in degrees, so it lies a hair off its segment's great circle, and the bound could overshoot.
  const overshoot = Math.max(0, ...targets.map(({ vertex, cost }) => straightLine(vertex) + penalty(vertex) - cost));
  return (vertex) => Math.min(Math.floor(weight * (straightLine(vertex) - overshoot)) + penalty(vertex), INFINITE);
}
