import { Effects } from '../engine/closures/effects.js';
import { INFINITE } from '../engine/cost/cost-model.js';
import { LiveCosts } from '../engine/cost/live-costs.js';
import { forwardEdge, NONE, reverseOf, type Vertex } from '../engine/map/ids.js';
import { AStar } from '../engine/search/astar.js';
import { haversineBound } from '../engine/search/haversine-bound.js';
import { type CostBetween, ngraphFinders } from './peers/ngraph.js';
import { race, timeEach } from './rounds.js';
import { printRow } from './table.js';
import type { Trips } from './trips.js';

const PLAN = { warmUpRounds: 1, rounds: 7 };
const PAIRS_PER_ROUND = 12;

interface Pair {
  from: Vertex;
  to: Vertex;
  /** By the first side to answer. */
  cost?: number;
}

/** The search alone, between vertices of one graph, against the faster of ngraph.path's exact finders. */
export async function benchAStar(trips: Trips): Promise<void> {
  const { costs, map } = trips;
  const { graph } = map;
  const live = new LiveCosts(graph, costs, new Effects(graph.roads.edgeTail.length), {});
  costs.rememberTurns();
  const aStar = new AStar(graph);
  const own: CostBetween = (from, to) => {
    const problem = {
      costs: live,
      sources: [{ vertex: from, cost: 0, elapsed: 0 }],
      targets: [{ vertex: to, turn: NONE, share: 1 }],
      goal: graph.endPosition(to),
      ceiling: INFINITE,
    };
    return aStar.search(problem, haversineBound(problem, 1), 'astar').path?.cost ?? INFINITE;
  };
  const peers = Object.entries(ngraphFinders(graph, costs) ?? {});
  const sides = [own, ...peers.map(([, find]) => find)].map((find) =>
    timeEach((pair: Pair) => {
      const cost = find(pair.from, pair.to);
      if (cost !== (pair.cost ??= cost))
        throw new Error(`A* and ngraph.path disagree: ${JSON.stringify(pair)} and ${cost}`);
    }),
  );
  const vertex = (): Vertex => {
    const edge = forwardEdge(trips.street());
    return graph.turns.edgeVertex[costs.isOpen(edge) ? edge : reverseOf(edge)];
  };
  const pairs = (): Pair[] => Array.from({ length: PAIRS_PER_ROUND }, () => ({ from: vertex(), to: vertex() }));

  const [ownTiming, ...peerTimings] = await race(sides, pairs, PLAN);
  const figures = peers.map(([name], index) => ({
    name: `ngraph.path, \`${name}\``,
    value: peerTimings[index].milliseconds,
  }));
  const fastest = figures.sort((a, b) => a.value - b.value).at(0) ?? { name: 'ngraph.path', value: undefined };
  printRow('A* with Haversine, search alone', 'ms', ownTiming.milliseconds, fastest);
}
