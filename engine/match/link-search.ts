// One small A* on the turn graph, from all the places where the vehicle may have been towards its next sighting.
import { INFINITE } from '../cost/cost-model.js';
import type { LiveCosts } from '../cost/live-costs.js';
import type { Position } from '../geo.js';
import type { Graph } from '../map/graph.js';
import { type Edge, NONE, roadOf, type Turn, type Vertex } from '../map/ids.js';
import { metersBetween } from '../map/stretch.js';
import { mapSized } from '../memory.js';
import type { Spot } from '../queries/calls.js';
import { remember } from '../remember.js';
import { Labels, SETTLED } from '../search/labels.js';

// Drivers take ways that are short and quick, so effort is a drive's milliseconds plus this much for each metre.
const MS_PER_METER = 80;
/** A metre's effort at town speeds, and on the fastest roads. */
export const USUAL_EFFORT = 2 * MS_PER_METER;
const LEAST_EFFORT = MS_PER_METER + 25;

export function effortAlong({ graph, base }: LiveCosts, edge: Edge, share: number): number {
  return share * graph.roads.roadLengthMeters[roadOf(edge)] * (MS_PER_METER + base.msPerMeterOn(edge));
}

export interface Source extends Spot {
  effort: number;
  /** How far the vehicle can have come from here. */
  mostMeters: number;
}

export interface Aim {
  position: Position;
  radiusMeters: number;
  /** No way of more effort is wanted. It may fall as the search goes on. */
  ceiling: number;
  /** Is told of each vertex, with the least effort to its start. */
  enter(vertex: Vertex, effort: number): void;
}

const searches = new WeakMap<Graph, LinkSearch>();

/** Unlike a route's, its labels are at the start of a vertex, where any place along it is a known step away. */
export class LinkSearch {
  private readonly labels: Labels;
  private readonly source: Int32Array;
  private readonly metersLeft: Float32Array;

  static on(graph: Graph): LinkSearch {
    return remember(searches, graph, () => new LinkSearch(graph));
  }

  private constructor(private readonly graph: Graph) {
    this.labels = new Labels(graph.vertexCount);
    this.source = mapSized(Int32Array, graph.vertexCount);
    this.metersLeft = mapSized(Float32Array, graph.vertexCount);
  }

  run(costs: LiveCosts, sources: readonly Source[], aim: Aim): void {
    const { labels, source, metersLeft, graph } = this;
    const { vertexEdge, firstTurn, turnHead } = graph.turns;
    const leave = (tail: Vertex, share: number, effort: number, meters: number, from: number, parent: Vertex): void => {
      const edge = vertexEdge[tail];
      const left = meters - (1 - share) * graph.roads.roadLengthMeters[roadOf(edge)];
      const toGo = Math.max(0, metersBetween(graph.endPosition(tail), aim.position) - aim.radiusMeters);
      const atEnd = effort + effortAlong(costs, edge, 1 - share);
      if (toGo > left || atEnd + toGo * LEAST_EFFORT >= aim.ceiling) return;
      for (let turn = firstTurn[tail]; turn < firstTurn[tail + 1]; turn++) {
        const head = turnHead[turn];
        // The cost tells only whether the turn is lawful: its penalties are for planning.
        if (labels.state[head] === SETTLED || costs.turnCost(tail, turn, 1, 0) >= INFINITE) continue;
        const atHead = Math.ceil(atEnd + costs.base.turnDelayMs(turn));
        if (!labels.improve(head, atHead, parent, turn)) continue;
        source[head] = from;
        metersLeft[head] = left;
        labels.queue.push(head, atHead + toGo * LEAST_EFFORT);
      }
    };

    labels.clear();
    sources.forEach(({ vertex, share, effort, mostMeters }, index) => {
      leave(vertex, share, effort, mostMeters, index, NONE);
    });
    for (let vertex = labels.settleNext(aim.ceiling); vertex !== NONE; vertex = labels.settleNext(aim.ceiling)) {
      aim.enter(vertex, labels.cost[vertex]);
      leave(vertex, 0, labels.cost[vertex], metersLeft[vertex], source[vertex], vertex);
    }
  }

  /** The index of the source from which the last search entered a vertex. */
  sourceOf(vertex: Vertex): number {
    return this.source[vertex];
  }

  turnsTo(end: Vertex): Turn[] {
    const { parent, parentTurn } = this.labels;
    const turns: Turn[] = [];
    for (let vertex = end; vertex !== NONE; vertex = parent[vertex]) turns.push(parentTurn[vertex]);
    return turns.reverse();
  }
}
