import type { Position } from '../geo.js';
import type { RoadFacts, TurnFacts } from './facts.js';
import type { RoadColumns, TurnColumns } from './format.js';
import { type Edge, type Junction, NONE, reverseOf, type Road, type Turn, type Vertex } from './ids.js';
import { startPoint } from './points.js';

export interface FactTables {
  roadFacts: RoadFacts[];
  turnFacts: TurnFacts[];
}

/** The roads, the turn graph over them, and the ways to get from one kind of id to another. */
export class Graph {
  readonly vertexCount: number;
  private knownEnds?: Int32Array;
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

  factsOf(road: Road): RoadFacts {
    return this.facts.roadFacts[this.roads.roadFacts[road]];
  }

  /** Remembered by vertex, where a search finds its neighbours' beside it and not three lookups away. */
  endPosition(vertex: Vertex): Position {
    const known = (this.knownEnds ??= new Int32Array(2 * this.vertexCount));
    if (known[2 * vertex] === 0) {
      const { firstPoint, pointPosition } = this.roads;
      const point = startPoint(firstPoint, reverseOf(this.turns.vertexEdge[vertex]));
      known[2 * vertex] = pointPosition[2 * point];
      known[2 * vertex + 1] = pointPosition[2 * point + 1];
    }
    return { latE7: known[2 * vertex], lonE7: known[2 * vertex + 1] };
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

  turnsInto(head: Vertex): { tail: Vertex; turn: Turn }[] {
    const { vertexEdge, firstTurn, turnHead } = this.turns;
    const found: { tail: Vertex; turn: Turn }[] = [];
    for (const exit of this.edgesFrom(this.roads.edgeTail[vertexEdge[head]])) {
      for (const tail of this.verticesOf(reverseOf(exit))) {
        for (let turn = firstTurn[tail]; turn < firstTurn[tail + 1]; turn++) {
          if (turnHead[turn] === head) found.push({ tail, turn });
        }
      }
    }
    return found;
  }
}
