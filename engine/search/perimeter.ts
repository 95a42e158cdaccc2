// Limits, closures and timed rules can seal off the targets, or put a penalty on every way in. A bound that does not
// know of them would have A* settle the whole map to find that out. A short search back from the targets finds it too.
import { INFINITE, LOCAL_ZONE_PENALTY } from '../cost/cost-model.js';
import { NONE, type Turn, type Vertex } from '../map/ids.js';
import { remember } from '../remember.js';
import type { Bound } from './astar.js';
import type { BackwardSearch } from './backward.js';
import { SETTLED, UNSEEN } from './labels.js';
import { type Problem, retrace, type Search, type Target, targetCost, type Terminal } from './search.js';

export interface Perimeter {
  /** Every way in passes one of these, and costs at least this much from there. */
  entrances: Terminal[];
  /** Takes a bound toward the entrances, and adds what is known inside them. */
  complete(outside: Bound): Bound;
}

/** Turns that may be barred when the vehicle gets there. Each counts as barred until that time has been looked up. */
class Gates {
  private unjudged = new Map<Vertex, Target[]>();
  private readonly judged = new Map<number, number>();
  private readonly setsOff: number;

  constructor(private readonly problem: Problem) {
    this.setsOff = Math.min(...problem.sources.map(({ elapsed }) => elapsed));
  }

  get areJudged(): boolean {
    return this.unjudged.size === 0;
  }

  readonly leastCost = (vertex: Vertex, turn: Turn, share: number): number => {
    const { costs } = this.problem;
    const atFirst = costs.turnCost(vertex, turn, share, this.setsOff);
    if (!costs.isTimed || !costs.isEventful(turn)) return atFirst;
    const { vertexEdge, turnHead } = costs.graph.turns;
    const edge = vertexEdge[turnHead[turn]];
    const floor = costs.base.turnCost(vertex, turn, share);
    if (floor === INFINITE || costs.shutsFrom(edge, share, this.setsOff)) return INFINITE;
    const mayBar = atFirst - floor >= LOCAL_ZONE_PENALTY || costs.shuts(edge, 0, share);
    if (!mayBar || costs.shuts(vertexEdge[vertex], 0, 1)) return floor;
    const cost = this.judged.get(share < 1 ? ~turn : turn);
    if (cost === undefined) remember(this.unjudged, turnHead[turn], () => []).push({ vertex, turn, share });
    return cost ?? INFINITE;
  };

  /** `search` may give up. The gate may then be behind another, and counting it as open is always safe. */
  judge(search: Search): void {
    const { costs, sources } = this.problem;
    const floorOf = ({ vertex, turn, share }: Target): number => costs.base.turnCost(vertex, turn, share);
    for (const gates of this.unjudged.values()) {
      const found = gates.map((gate) => {
        const goal = costs.graph.endPosition(gate.vertex);
        const toGate = { costs, sources, targets: [{ ...gate, turn: NONE }], goal, ceiling: INFINITE };
        const { path, gaveUp } = search(toGate);
        return path ? targetCost(costs, gate, retrace(toGate, path).elapsed) : gaveUp ? floorOf(gate) : INFINITE;
      });
      // A* must still come to a gate that is shut if another onto the same road is open, since it may shut that one too.
      const isShutToAll = found.every((cost) => cost === INFINITE) && this.areAllWaysIn(gates);
      gates.forEach((gate, index) => {
        const cost = found[index] === INFINITE && !isShutToAll ? floorOf(gate) : found[index];
        this.judged.set(gate.share < 1 ? ~gate.turn : gate.turn, cost);
      });
    }
    this.unjudged = new Map();
  }

  private areAllWaysIn(gates: Target[]): boolean {
    const { graph, base } = this.problem.costs;
    let areAll = true;
    graph.forEachTurnInto(graph.turns.turnHead[gates[0].turn], (tail, turn) => {
      areAll &&= gates.some((gate) => gate.turn === turn) || base.turnCost(tail, turn, 0) === INFINITE;
    });
    return areAll;
  }
}

/** Undefined unless every way in, within `mostSettled` vertices of the targets, is shut or carries a penalty. */
export function findPerimeter(
  problem: Problem,
  backward: BackwardSearch,
  search: Search,
  mostSettled: number,
): Perimeter | undefined {
  const { labels } = backward;
  const { state, cost } = labels;
  const gates = new Gates(problem);
  for (;;) {
    backward.search(problem.targets, gates.leastCost, undefined, mostSettled);
    const entrances = labels.queued().map((vertex) => ({ vertex, cost: cost[vertex] }));
    const isFree = ({ vertex }: Terminal): boolean => state[vertex] !== UNSEEN && cost[vertex] < LOCAL_ZONE_PENALTY;
    if (entrances.some(isFree) || problem.sources.some(isFree)) return undefined;
    if (gates.areJudged) {
      return {
        entrances,
        complete: (outside) => (vertex) => (state[vertex] === SETTLED ? cost[vertex] : outside(vertex)),
      };
    }
    gates.judge(search);
  }
}
