import type { Graph } from '../map/graph.js';
import type { Edge } from '../map/ids.js';
import type { TimedGroup } from '../map/timed-places.js';
import type { CostModel } from './cost-model.js';
import { isSamePace } from './differences.js';
import type { Window } from './judge.js';
import type { Pace } from './speed.js';
import type { Verdict } from './verdicts.js';

function verdictOn({ profile, turnFacts }: TimedGroup, model: CostModel): Verdict & Partial<Pace> {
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
    if (isSamePace(old, now) && old.lawfulAccess === now.lawfulAccess) return [];
    mayFall ||= !isSamePace(old, now) || (now.lawfulAccess & ~old.lawfulAccess) !== 0;
    return group.edges;
  });
  return { edges, mayFall };
}

/** A model's timed rules as they are from `start` until before `end`. */
export interface Phase {
  model: CostModel;
  start: number;
  end: number;
  /** It is known that a rule changes at `end`, and not merely that the timetables were laid out no further. */
  endsInChange?: boolean;
}

const lastPhases = new WeakMap<CostModel, Phase>();

export function phaseAt(graph: Graph, base: CostModel, time: number): Phase {
  const last = lastPhases.get(base);
  if (last && time >= last.start && time < last.end) return last;
  const phase = { model: base.during({ from: time, until: time }), start: -Infinity, end: Infinity };
  for (const group of graph.timed.groups) {
    const { start, end } = verdictOn(group, phase.model).judge.steady;
    [phase.start, phase.end] = [Math.max(phase.start, start), Math.min(phase.end, end)];
  }
  lastPhases.set(base, phase);
  return phase;
}

/** The same as `base.during`, but the same model again for as long as no timed rule changes. */
export function modelDuring(graph: Graph, base: CostModel, window: Window): CostModel {
  if (graph.timed.groups.length === 0) return base;
  const phase = phaseAt(graph, base, window.from);
  return window.until < phase.end ? phase.model : base.during(window);
}

/** The first time in a window at which a timed rule changes for a model's vehicle, or Infinity. */
export function firstRuleChange(graph: Graph, base: CostModel, window: Window): number {
  const phase = phaseAt(graph, base, window.from);
  if (window.until < phase.end) return Infinity;
  if (phase.endsInChange) return phase.end;
  const model = base.during(window);
  const first = graph.timed.groups.reduce(
    (least, group) => Math.min(least, verdictOn(group, model).judge.changesAt),
    Infinity,
  );
  phase.endsInChange = first === phase.end;
  return first;
}
