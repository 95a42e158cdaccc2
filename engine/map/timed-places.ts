import { mapSized } from '../memory.js';
import { remember } from '../remember.js';
import type { Passage, RoadFacts, Rule, TurnFacts } from './facts.js';
import type { Graph } from './graph.js';
import { type Edge, forwardEdge, type Junction, reverseOf } from './ids.js';

function rulesOfPassage({ access, limits = [], hazmat = {} }: Passage): Rule<unknown>[] {
  return [...Object.values(access), ...limits, ...Object.values(hazmat)];
}

export function rulesOfRoad({ directions }: RoadFacts): Rule<unknown>[] {
  return directions.flatMap((direction) => [
    ...rulesOfPassage(direction),
    ...Object.values(direction.flows),
    ...Object.values(direction.speedLimit),
  ]);
}

export function rulesOfTurn({ passage, bans = [] }: TurnFacts): Rule<unknown>[] {
  const conditions = bans.flatMap(({ when, unless = [] }) => (when ? [when, ...unless] : unless));
  const timed = conditions.map((when) => ({ value: undefined, when }));
  return [...(passage ? rulesOfPassage(passage) : []), { value: undefined, timed }];
}

const isTimed = (rules: Rule<unknown>[]): boolean => rules.some(({ timed }) => timed?.some(({ when }) => when.periods));

/** The roads or turns that share one set of timed facts. */
export interface TimedGroup {
  /** Of the road, or of the road that the turn leads onto. */
  profile: number;
  turnFacts: number | undefined;
  /** The edges that a turn may lead onto at a cost that these facts bear on. */
  edges: Edge[];
}

/** Where the map has rules that depend on the time. */
export class TimedPlaces {
  readonly groups: TimedGroup[];
  /** 1 for an edge in any group. */
  readonly isNear: Uint8Array;

  constructor(graph: Graph) {
    const { roads, turns, facts } = graph;
    const groups = new Map<string, TimedGroup>();
    this.isNear = mapSized(Uint8Array, roads.edgeTail.length);
    // Any turn at the junction may change: leaving a local road is free, and a U-turn opens where the way on shuts.
    const add = (onto: Edge, turnFacts: number | undefined, junctions: Junction[]): void => {
      const profile = 2 * roads.roadFacts[onto >> 1] + (onto & 1);
      const { edges } = remember(groups, `${profile} ${String(turnFacts)}`, () => ({ profile, turnFacts, edges: [] }));
      for (const edge of junctions.flatMap((junction) => graph.edgesFrom(junction))) {
        edges.push(edge);
        this.isNear[edge] = 1;
      }
    };

    const isTimedRoad = Uint8Array.from(facts.roadFacts, (road) => Number(isTimed(rulesOfRoad(road))));
    for (let road = 0; road < roads.roadFacts.length; road++) {
      if (!isTimedRoad[roads.roadFacts[road]]) continue;
      const edges = [forwardEdge(road), reverseOf(forwardEdge(road))];
      for (const edge of edges) add(edge, undefined, [roads.edgeTail[edges[0]], roads.edgeTail[edges[1]]]);
    }
    const isTimedTurn = Uint8Array.from(facts.turnFacts, (turn) => Number(isTimed(rulesOfTurn(turn))));
    for (let turn = 0; turn < turns.turnFacts.length; turn++) {
      if (!isTimedTurn[turns.turnFacts[turn]]) continue;
      const onto = turns.vertexEdge[turns.turnHead[turn]];
      add(onto, turns.turnFacts[turn], [roads.edgeTail[onto]]);
    }
    this.groups = [...groups.values()];
  }
}
