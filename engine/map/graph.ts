import type { Position } from '../geo.js';
import { mapSized } from '../memory.js';
import type { RoadFacts, TurnFacts } from './facts.js';
import type { RoadColumns, TurnColumns } from './format.js';
import { type Edge, type Junction, NONE, reverseOf, type Road, type Turn, type Vertex } from './ids.js';
import { startBearing, startPoint } from './points.js';
import { TimedPlaces } from './timed-places.js';

export interface FactTables {
  roadFacts: RoadFacts[];
  turnFacts: TurnFacts[];
}

/** The roads, the turn graph over them, and the ways to get from one kind of id to another. */
export class Graph {
  readonly vertexCount: number;
  private knownEnds?: Int32Array;
  private knownBearings?: Int16Array;
  private knownTimed?: TimedPlaces;
  private readonly copiesByEdge = new Map<Edge, Vertex[]>();

  constructor(
    readonly roads: RoadColumns,
    readonly turns: TurnColumns,
    readonly facts: FactTables,
  ) {
    this.vertexCount = turns.vertexEdge.length;
    for (const copy of turns.copyVertex) {
      const edge = turns.vertexEdge[copy];
      this.copiesByEdge.set(edge, [...this.verticesOf(edge), copy]);
    }
  }

  get timed(): TimedPlaces {
    return (this.knownTimed ??= new TimedPlaces(this));
  }

  factsOf(road: Road): RoadFacts {
    return this.facts.roadFacts[this.roads.roadFacts[road]];
  }

  /** Remembered by vertex, where a search finds its neighbours' beside it and not three lookups away. */
  endPosition(vertex: Vertex): Position {
    const known = (this.knownEnds ??= mapSized(Int32Array, 2 * this.vertexCount));
    if (known[2 * vertex] === 0) {
      const { firstPoint, pointPosition } = this.roads;
      const point = startPoint(firstPoint, reverseOf(this.turns.vertexEdge[vertex]));
      known[2 * vertex] = pointPosition[2 * point];
      known[2 * vertex + 1] = pointPosition[2 * point + 1];
    }
    return { latE7: known[2 * vertex], lonE7: known[2 * vertex + 1] };
  }

  /** `startBearing` in whole degrees from 0 to 359, or NONE. */
  bearingOf(edge: Edge): number {
    const known = (this.knownBearings ??= mapSized(Int16Array, this.roads.edgeTail.length));
    // Stored plus two, so that 0 is for one that has not been measured.
    known[edge] ||= (Math.round(startBearing(this.roads, edge) + 360) % 360) + 2 || NONE + 2;
    return known[edge] - 2;
  }

  edgesFrom(junction: Junction): Edge[] {
    const { firstExit, exitEdge } = this.roads;
    const edges: Edge[] = [];
    for (let exit = firstExit[junction]; exit < firstExit[junction + 1]; exit++) edges.push(exitEdge[exit]);
    return edges;
  }

  /** The edge's own vertex, then its copies. */
  verticesOf(edge: Edge): Vertex[] {
    const own = this.turns.edgeVertex[edge];
    return own === NONE ? [] : (this.copiesByEdge.get(edge) ?? [own]);
  }

  forEachTurnInto(head: Vertex, visit: (tail: Vertex, turn: Turn) => void): void {
    const { firstExit, exitEdge, edgeTail } = this.roads;
    const { vertexEdge, edgeVertex } = this.turns;
    const junction = edgeTail[vertexEdge[head]];
    for (let exit = firstExit[junction]; exit < firstExit[junction + 1]; exit++) {
      const edge = reverseOf(exitEdge[exit]);
      if (edgeVertex[edge] === NONE) continue;
      const copies = this.copiesByEdge.get(edge);
      if (copies) for (const tail of copies) this.visitTurn(tail, head, visit);
      else this.visitTurn(edgeVertex[edge], head, visit);
    }
  }

  private visitTurn(tail: Vertex, head: Vertex, visit: (tail: Vertex, turn: Turn) => void): void {
    const { firstTurn, turnHead } = this.turns;
    for (let turn = firstTurn[tail]; turn < firstTurn[tail + 1]; turn++) if (turnHead[turn] === head) visit(tail, turn);
  }
}
