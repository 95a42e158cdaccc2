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

/** A turn may lead both along its whole head and to a target on it. */
const keyOf = (turn: Turn, share: number): number => (share < 1 ? ~turn : turn);

/** Turns that may be barred when the vehicle gets there. Each counts as barred until that time has been looked up. */
class Gates {
  private unjudged = new Map<Vertex, Target[]>();
  private readonly judged = new Map<number, number>();
  private readonly shutToSome: Target[] = [];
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
    if (floor === INFINITE || costs.shutsThroughout(edge, 0, share, this.setsOff, Infinity)) return INFINITE;
    const mayBar = atFirst - floor >= LOCAL_ZONE_PENALTY || costs.shuts(edge, 0, share);
    if (!mayBar || costs.shuts(vertexEdge[vertex], 0, 1)) return floor;
    const cost = this.judged.get(keyOf(turn, share));
    if (cost === undefined) remember(this.unjudged, turnHead[turn], () => []).push({ vertex, turn, share });
    return cost ?? INFINITE;
  };

  /** `search` may give up. The gate may then be behind another, and counting it as open is always safe. */
  judge(search: Search): void {
    const { costs, sources } = this.problem;
    for (const gates of this.unjudged.values()) {
      const found = gates.map((gate) => {
        const goal = costs.graph.endPosition(gate.vertex);
        const toGate = { costs, sources, targets: [{ ...gate, turn: NONE }], goal, ceiling: INFINITE };
        const { path, gaveUp } = search(toGate);
        return path ? targetCost(costs, gate, retrace(toGate, path).elapsed) : gaveUp ? this.floorOf(gate) : INFINITE;
      });
      const isShutToAll = found.every((cost) => cost === INFINITE) && this.areAllWaysIn(gates);
      gates.forEach((gate, index) => {
        this.judged.set(keyOf(gate.turn, gate.share), found[index]);
        if (found[index] === INFINITE && !isShutToAll) this.shutToSome.push(gate);
      });
    }
    this.unjudged = new Map();
  }

  /**
   * If there is a way in, A* must still come to a shut gate whose road has another, since it may shut that one too.
   * False if there is no such gate.
   */
  openShutToSome(): boolean {
    const gates = this.shutToSome.splice(0);
    for (const gate of gates) this.judged.set(keyOf(gate.turn, gate.share), this.floorOf(gate));
    return gates.length > 0;
  }

  private floorOf({ vertex, turn, share }: Target): number {
    return this.problem.costs.base.turnCost(vertex, turn, share);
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
    const hasWayIn = entrances.length > 0 || problem.sources.some(({ vertex }) => state[vertex] !== UNSEEN);
    if (!gates.areJudged) gates.judge(search);
    else if (!hasWayIn || !gates.openShutToSome())
      return {
        entrances,
        complete: (outside) => (vertex) => (state[vertex] === SETTLED ? cost[vertex] : outside(vertex)),
      };
  }
}
