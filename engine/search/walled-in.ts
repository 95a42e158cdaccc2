import { INFINITE } from '../cost/cost-model.js';
import { NONE, type Vertex } from '../map/ids.js';
import { type Problem, retrace, type Search, type Target, targetCost } from './search.js';

const MOST_VERTICES = 1000;

/**
 * Whether closures seal off the targets in a small area, which A* would settle the whole map to find out.
 * This walks back from the targets to the closures, and asks `search`, which may give up, when the vehicle gets to each.
 */
export function isWalledIn(problem: Problem, search: Search): boolean {
  const { costs, sources, targets } = problem;
  const { graph } = costs;
  const { vertexEdge, turnHead } = graph.turns;
  const inside = new Set<Vertex>();
  const unexplored: Vertex[] = [];
  const gates: Target[] = [];
  const takeIn = (vertex: Vertex): void => {
    if (!inside.has(vertex)) unexplored.push(vertex);
    inside.add(vertex);
  };

  const consider = (step: Target): void => {
    const { vertex, turn, share } = step;
    if (turn !== NONE && costs.base.turnCost(vertex, turn, share) === INFINITE) return;
    const isGate =
      turn !== NONE && costs.shuts(vertexEdge[turnHead[turn]], 0, share) && !costs.shuts(vertexEdge[vertex], 0, 1);
    if (isGate) gates.push(step);
    else takeIn(vertex);
  };

  targets.forEach(consider);
  for (;;) {
    for (let vertex = unexplored.pop(); vertex !== undefined; vertex = unexplored.pop()) {
      if (inside.size > MOST_VERTICES) return false;
      for (const { tail, turn } of graph.turnsInto(vertex)) consider({ vertex: tail, turn, share: 1 });
    }
    if (sources.some(({ vertex, cost }) => cost < INFINITE && inside.has(vertex))) return false;
    const gate = gates.pop();
    if (!gate) return true;
    if (inside.has(gate.vertex)) continue;
    const toGate = {
      costs,
      sources,
      targets: [{ ...gate, turn: NONE }],
      goal: graph.endPosition(gate.vertex),
      ceiling: INFINITE,
    };
    const { path } = search(toGate);
    // A gate that is not quickly reached may be behind another closure. Taking it in is always safe.
    if (!path) takeIn(gate.vertex);
    else if (targetCost(costs, gate, retrace(toGate, path).elapsed) < INFINITE) return false;
  }
}
