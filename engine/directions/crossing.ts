// A junction as a driver sees it on coming along one road.
import type { Label, RoadClass, RoadFacts } from '../map/facts.js';
import { type Edge, NONE, reverseOf, roadOf } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import { remember } from '../remember.js';
import type { Move } from './classify.js';
import type { Part } from './course.js';
import { TurnMemory } from './turn-memory.js';

export interface Branch {
  /** Away from the junction. */
  edge: Edge;
  /** Its course from the junction, from 0 to 359. */
  bearing: number;
  /** The change of course onto it, from -180 to 180. Right is positive. */
  degrees: number;
  /** By some vehicle at some time. A driver counts an exit whether or not it is shut today. */
  mayEnter: boolean;
  facts: RoadFacts;
}

export interface Crossing {
  /** The road that the vehicle comes along, and the one that it takes. They are the same in a U-turn. */
  back: Branch;
  taken: Branch;
  /** All the rest. */
  others: Branch[];
  /** What `classify` has made of it. */
  move?: Move | null;
  /** In OSRM's protocol, for the cost model of that name. */
  written?: { model: string; json: string };
}

const RANKS: Record<RoadClass, number> = {
  motorway: 0,
  trunk: 1,
  primary: 2,
  secondary: 3,
  tertiary: 4,
  unclassified: 5,
  residential: 5,
  ferry: 5,
  living_street: 6,
  service: 8,
  driveway: 9,
  track: 9,
  pedestrian: 9,
};

/** The lower, the more important. */
export const rankOf = ({ facts }: Branch): number => RANKS[facts.class] + (facts.link ? 1.5 : 0);
/** Such as a driveway, which no driver takes for the road itself. */
export const isMinor = ({ facts }: Branch): boolean => RANKS[facts.class] >= RANKS.service;
export const isHighway = ({ facts }: Branch): boolean => RANKS[facts.class] <= RANKS.trunk && !facts.link;
export const isRamp = ({ facts }: Branch): boolean => RANKS[facts.class] <= RANKS.trunk && facts.link === true;

export const opposite = (bearing: number): number => (bearing + 180) % 360;
export const degreesBetween = (before: number, after: number): number => ((after - before + 540) % 360) - 180;

function sharesRef(a: Label, b: Label): boolean {
  if (!a.ref || !b.ref) return false;
  return a.ref === b.ref || a.ref.split(/\s*;\s*/).some((ref) => b.ref?.split(/\s*;\s*/).includes(ref));
}

/** By their signs. Two roads with no name are not known to be one. */
export function isSameRoad(a: Label, b: Label): boolean {
  return a.name && b.name ? a.name === b.name : sharesRef(a, b);
}

/** `bearingBefore` stands in for the course of a road that has no length. */
function look(map: RoadMap, before: Part, after: Part, bearingBefore: number): Crossing {
  const { graph } = map;
  const { firstExit, exitEdge, edgeTail } = graph.roads;
  const { firstTurn, turnHead, vertexEdge } = graph.turns;
  const branchFor = (edge: Edge, mayEnter: boolean, otherwise: number): Branch => {
    const known = graph.bearingOf(edge);
    const bearing = known === NONE ? otherwise : known;
    return { edge, bearing, degrees: 0, mayEnter, facts: graph.factsOf(roadOf(edge)) };
  };
  const mayEnter = (edge: Edge): boolean => {
    for (let turn = firstTurn[before.vertex]; turn < firstTurn[before.vertex + 1]; turn++)
      if (vertexEdge[turnHead[turn]] === edge) return true;
    return false;
  };

  const backEdge = reverseOf(before.edge);
  const back = branchFor(backEdge, after.edge === backEdge, opposite(bearingBefore));
  const course = opposite(back.bearing);
  back.degrees = -180;
  const crossing: Crossing = { back, taken: back, others: [], move: undefined, written: undefined };
  // A vehicle may turn round at a stop, where there is no junction.
  if (before.to < 1) return crossing;
  const junction = edgeTail[backEdge];
  for (let exit = firstExit[junction]; exit < firstExit[junction + 1]; exit++) {
    const edge = exitEdge[exit];
    if (edge === backEdge) continue;
    const branch = branchFor(edge, edge === after.edge || mayEnter(edge), course);
    branch.degrees = degreesBetween(course, branch.bearing);
    if (edge === after.edge) crossing.taken = branch;
    else crossing.others.push(branch);
  }
  return crossing;
}

/** About 20 MB. */
const MOST_REMEMBERED = 30_000;
const memoryByMap = new WeakMap<RoadMap, TurnMemory<Crossing>>();

/** By part: the junction at its start. The first has none. */
export function crossingsOf(map: RoadMap, parts: Part[], firstBearing: number): (Crossing | undefined)[] {
  const memory = remember(memoryByMap, map, () => new TurnMemory(map.graph.turns.turnHead.length, MOST_REMEMBERED));
  const crossings: (Crossing | undefined)[] = [undefined];
  for (let at = 1, bearing = firstBearing; at < parts.length; at++) {
    const { turn } = parts[at];
    let crossing = memory.get(turn);
    if (!crossing) {
      crossing = look(map, parts[at - 1], parts[at], bearing);
      if (turn !== NONE && map.graph.bearingOf(crossing.back.edge) !== NONE) memory.offer(turn, crossing);
    }
    crossings.push(crossing);
    bearing = crossing.taken.bearing;
  }
  return crossings;
}
