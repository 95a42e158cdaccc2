import { CostModel, INFINITE } from '../../engine/cost/cost-model.js';
import { SIZELESS_CAR } from '../../engine/cost/vehicle.js';
import type { Graph } from '../../engine/map/graph.js';
import { NONE, roadOf } from '../../engine/map/ids.js';
import { groupIndexes } from './group.js';

const LEAST_NETWORK_METERS = 5000;

/** Tarjan's strongly connected components, without recursion. A component is named by one of its vertices. */
function strongComponents({ vertexCount, turns }: Graph, costs: CostModel): Int32Array {
  const { firstTurn, turnHead } = turns;
  const component = new Int32Array(vertexCount).fill(NONE);
  const visit = new Int32Array(vertexCount).fill(NONE);
  const lowest = new Int32Array(vertexCount);
  const nextTurn = firstTurn.slice();
  const path = new Int32Array(vertexCount);
  const unassigned = new Int32Array(vertexCount);
  let [visitCount, depth, unassignedCount] = [0, 0, 0];
  const enter = (vertex: number): void => {
    visit[vertex] = lowest[vertex] = visitCount++;
    path[depth++] = unassigned[unassignedCount++] = vertex;
  };

  for (let root = 0; root < vertexCount; root++) {
    if (visit[root] === NONE) enter(root);
    while (depth > 0) {
      const vertex = path[depth - 1];
      if (nextTurn[vertex] < firstTurn[vertex + 1]) {
        const turn = nextTurn[vertex]++;
        const head = turnHead[turn];
        if (costs.turnCost(vertex, turn, 0) === INFINITE) continue;
        if (visit[head] === NONE) enter(head);
        else if (component[head] === NONE) lowest[vertex] = Math.min(lowest[vertex], visit[head]);
        continue;
      }
      if (lowest[vertex] === visit[vertex])
        while (component[vertex] === NONE) component[unassigned[--unassignedCount]] = vertex;
      if (--depth > 0) lowest[path[depth - 1]] = Math.min(lowest[path[depth - 1]], lowest[vertex]);
    }
  }
  return component;
}

/** Marks the roads that belong to no strongly connected part with 5 km of road, as a car sees them, limits aside. */
export function findFragments(graph: Graph): Uint8Array {
  const { roadLengthMeters } = graph.roads;
  const component = strongComponents(graph, new CostModel(graph, SIZELESS_CAR, 'distance'));
  const { vertexEdge } = graph.turns;
  const vertexRoad = new Int32Array(vertexEdge.length);
  for (let vertex = 0; vertex < vertexEdge.length; vertex++) vertexRoad[vertex] = roadOf(vertexEdge[vertex]);

  const meters = new Float64Array(graph.vertexCount);
  const lastRoadCounted = new Int32Array(graph.vertexCount).fill(NONE);
  const { items } = groupIndexes(vertexRoad, roadLengthMeters.length);
  for (let at = 0; at < items.length; at++) {
    const vertex = items[at];
    const road = vertexRoad[vertex];
    if (lastRoadCounted[component[vertex]] !== road) meters[component[vertex]] += roadLengthMeters[road];
    lastRoadCounted[component[vertex]] = road;
  }

  const isFragment = new Uint8Array(roadLengthMeters.length).fill(1);
  for (let vertex = 0; vertex < vertexRoad.length; vertex++) {
    if (meters[component[vertex]] >= LEAST_NETWORK_METERS) isFragment[vertexRoad[vertex]] = 0;
  }
  return isFragment;
}
