import { type CostModel, INFINITE } from '../../engine/cost/cost-model.js';
import { haversineMeters, type Position } from '../../engine/geo.js';
import type { Graph } from '../../engine/map/graph.js';
import type { Vertex } from '../../engine/map/ids.js';
import { requirePeer } from './npm-peer.js';

interface Node {
  id: Vertex;
  data: Position;
}

interface Link {
  data: number;
}

interface NGraph {
  addNode(id: Vertex, data: Position): void;
  addLink(from: Vertex, to: Vertex, cost: number): void;
  getLink(from: Vertex, to: Vertex): Link;
}

type Finder = (graph: NGraph, options: object) => { find(from: Vertex, to: Vertex): Node[] };

/** The cost of the cheapest path between the ends of two vertices, or INFINITE. */
export type CostBetween = (from: Vertex, to: Vertex) => number;

/** ngraph.path's two exact finders, on Milepost's turn graph with its costs and its Haversine bound. */
export function ngraphFinders(graph: Graph, costs: CostModel): Record<'aStar' | 'nba', CostBetween> | undefined {
  const createGraph = requirePeer('ngraph.graph') as (() => NGraph) | undefined;
  const finders = requirePeer('ngraph.path') as Record<'aStar' | 'nba', Finder> | undefined;
  if (!createGraph || !finders) return undefined;

  const copy = createGraph();
  const { firstTurn, turnHead } = graph.turns;
  for (let vertex = 0; vertex < graph.vertexCount; vertex++) copy.addNode(vertex, graph.endPosition(vertex));
  for (let vertex = 0; vertex < graph.vertexCount; vertex++) {
    for (let turn = firstTurn[vertex]; turn < firstTurn[vertex + 1]; turn++) {
      const cost = costs.turnCost(vertex, turn, 1);
      if (cost < INFINITE) copy.addLink(vertex, turnHead[turn], cost);
    }
  }

  const options = {
    oriented: true,
    distance: (_from: Node, _to: Node, link: Link) => link.data,
    heuristic: ({ data: a }: Node, { data: b }: Node) =>
      Math.floor(haversineMeters(a.latE7, a.lonE7, b.latE7, b.lonE7) * costs.leastCostPerMeter),
  };
  const costWith = (create: Finder): CostBetween => {
    const finder = create(copy, options);
    return (from, to) => {
      // The path comes back from its end to its start.
      const path = finder.find(from, to);
      if (path.length === 0) return INFINITE;
      return path.slice(1).reduce((sum, node, index) => sum + copy.getLink(node.id, path[index].id).data, 0);
    };
  };
  return { aStar: costWith(finders.aStar), nba: costWith(finders.nba) };
}
