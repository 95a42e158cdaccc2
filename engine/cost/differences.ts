import type { Graph } from '../map/graph.js';
import { type Edge, forwardEdge, type Junction, reverseOf } from '../map/ids.js';
import type { CostModel } from './cost-model.js';
import type { Pace } from './speed.js';
import type { Verdict } from './verdicts.js';

export const isSamePace = (a: Partial<Pace>, b: Partial<Pace>): boolean =>
  a.msPerMeter === b.msPerMeter && a.leastMsPerMeter === b.leastMsPerMeter;

const isSameAccess = (a: Verdict, b: Verdict): boolean => a.access === b.access && a.lawfulAccess === b.lawfulAccess;

/**
 * Of two models with one type of vehicle, objective and live speeds: the edges that a turn may lead onto at another cost.
 * Undefined if there are over `most`.
 */
export function differingEdges(graph: Graph, a: CostModel, b: CostModel, most: number): Edge[] | undefined {
  const { roads, turns, facts } = graph;
  const edges = new Set<Edge>();
  const add = (junction: Junction): void => {
    for (const edge of graph.edgesFrom(junction)) edges.add(edge);
  };

  const differs = Uint8Array.from(facts.roadFacts, (_, index) => {
    const pairs = [2 * index, 2 * index + 1].map((profile) => [a.verdicts.get(profile), b.verdicts.get(profile)]);
    return Number(pairs.some(([one, other]) => !isSameAccess(one, other) || !isSamePace(one, other)));
  });
  for (let road = 0; road < roads.roadFacts.length; road++) {
    if (!differs[roads.roadFacts[road]]) continue;
    add(roads.edgeTail[forwardEdge(road)]);
    add(roads.edgeTail[reverseOf(forwardEdge(road))]);
    if (edges.size > most) return undefined;
  }

  const mayDiffer = Uint8Array.from(facts.turnFacts, ({ passage, bans, toll }) =>
    Number(Boolean(passage ?? bans ?? toll)),
  );
  for (let turn = 0; turn < turns.turnFacts.length; turn++) {
    if (mayDiffer[turns.turnFacts[turn]] && !isSameAccess(a.verdictAt(turn), b.verdictAt(turn)))
      add(roads.edgeTail[turns.vertexEdge[turns.turnHead[turn]]]);
  }
  return edges.size > most ? undefined : [...edges];
}
