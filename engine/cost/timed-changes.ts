import type { Graph } from '../map/graph.js';
import type { Edge } from '../map/ids.js';
import type { TimedGroup } from '../map/timed-places.js';
import type { CostModel } from './cost-model.js';
import type { Verdict } from './verdicts.js';

function verdictOn(
  { profile, turnFacts }: TimedGroup,
  model: CostModel,
): Verdict & { msPerMeter?: number; leastMsPerMeter?: number } {
  const road = model.verdicts.get(profile);
  return turnFacts === undefined ? road : road.turns.get(turnFacts);
}

/** Of one vehicle's models for two windows: the edges that turns lead onto at another cost, and whether any may be lower. */
export function edgesThatDiffer(
  graph: Graph,
  before: CostModel,
  after: CostModel,
): { edges: Edge[]; mayFall: boolean } {
  let mayFall = false;
  const edges = graph.timed.groups.flatMap((group) => {
    const [old, now] = [verdictOn(group, before), verdictOn(group, after)];
    const isSamePace = old.msPerMeter === now.msPerMeter && old.leastMsPerMeter === now.leastMsPerMeter;
    if (isSamePace && old.lawfulAccess === now.lawfulAccess) return [];
    mayFall ||= !isSamePace || (now.lawfulAccess & ~old.lawfulAccess) !== 0;
    return group.edges;
  });
  return { edges, mayFall };
}

/** The first time in a model's window at which a timed rule changes for its vehicle, or Infinity. */
export function firstRuleChange(graph: Graph, model: CostModel): number {
  return graph.timed.groups.reduce(
    (first, group) => Math.min(first, verdictOn(group, model).judge.changesAt),
    Infinity,
  );
}
