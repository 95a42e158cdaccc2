import type { Graph } from '../map/graph.js';
import { type Edge, roadOf, type Turn, type Vertex } from '../map/ids.js';
import type { Spot } from '../queries/calls.js';
import type { Drive } from '../queries/drive.js';

/** Roads driven without turning round. A place on it is the metres from the start of its first road. */
export class Course {
  private readonly vertices: Vertex[] = [];
  private readonly turns: Turn[] = [];
  /** By step, and then the end. */
  private readonly starts = [0];

  constructor(
    private readonly graph: Graph,
    first: Vertex,
  ) {
    this.append(first);
  }

  get lastStep(): number {
    return this.turns.length;
  }

  take(turn: Turn): void {
    this.turns.push(turn);
    this.append(this.graph.turns.turnHead[turn]);
  }

  edgeOf(step: number): Edge {
    return this.graph.turns.vertexEdge[this.vertices[step]];
  }

  metersTo(step: number, share: number): number {
    return this.starts[step] + share * (this.starts[step + 1] - this.starts[step]);
  }

  /** The step that holds a place, looking on from an earlier step. A junction belongs to the road that leaves it. */
  stepAt(meters: number, from: number): number {
    let step = from;
    while (step < this.lastStep && this.starts[step + 1] <= meters) step++;
    return step;
  }

  spotAt(step: number, meters: number): Spot {
    const share = (meters - this.starts[step]) / (this.starts[step + 1] - this.starts[step]) || 0;
    return { vertex: this.vertices[step], share: Math.min(1, Math.max(0, share)) };
  }

  drive(fromStep: number, from: Spot, toStep: number, to: Spot): Drive | undefined {
    if (fromStep === toStep && from.share >= to.share) return undefined;
    return { from, turns: this.turns.slice(fromStep, toStep), to };
  }

  private append(vertex: Vertex): void {
    const step = this.vertices.push(vertex) - 1;
    this.starts.push(this.starts[step] + this.graph.roads.roadLengthMeters[roadOf(this.edgeOf(step))]);
  }
}
