import type { CostModel } from '../cost/cost-model.js';
import type { Graph } from '../map/graph.js';
import { type Edge, isBackward, roadOf } from '../map/ids.js';
import type { Drive } from './leg-finder.js';
import type { Line } from './line.js';
import type { Place } from './snap.js';

export interface Totals {
  meters: number;
  milliseconds: number;
}

/** Follows a trip's drives road by road, adding up their length and time and noting the ways and the line. */
export class TripLog {
  readonly ways: number[] = [];

  constructor(
    private readonly graph: Graph,
    private readonly costs: CostModel,
    private readonly line: Line | undefined,
  ) {}

  follow({ from, turns, to }: Drive, start: Place, end: Place): Totals {
    const { costs, ways } = this;
    const { vertexEdge, turnHead } = this.graph.turns;
    const { roadLengthMeters, roadWay } = this.graph.roads;
    let meters = 0;
    let milliseconds = 0;
    for (let step = 0; step <= turns.length; step++) {
      const edge = vertexEdge[step === 0 ? from.vertex : turnHead[turns[step - 1]]];
      const fromShare = step === 0 ? from.share : 0;
      const toShare = step === turns.length ? to.share : 1;
      if (step > 0) milliseconds += costs.turnDelayMs(turns[step - 1]);
      if (fromShare === toShare) continue;
      const road = roadOf(edge);
      meters += (toShare - fromShare) * roadLengthMeters[road];
      milliseconds += costs.edgeDurationMs(edge, toShare - fromShare);
      if (ways.length === 0 || ways[ways.length - 1] !== roadWay[road]) ways.push(roadWay[road]);
      if (this.line) this.draw(this.line, edge, fromShare > 0 ? start : undefined, toShare < 1 ? end : undefined);
    }
    this.line?.add(end.position.latE7, end.position.lonE7);
    return { meters, milliseconds };
  }

  /** Adds an edge's points after its first, or those between the places where the drive joins and leaves it. */
  private draw(line: Line, edge: Edge, joins: Place | undefined, leaves: Place | undefined): void {
    const { firstPoint, pointPosition } = this.graph.roads;
    const first = firstPoint[roadOf(edge)];
    const last = firstPoint[roadOf(edge) + 1] - 1;
    if (isBackward(edge)) {
      const end = leaves ? leaves.point + 1 : first;
      for (let point = joins?.point ?? last - 1; point >= end; point--) {
        line.add(pointPosition[2 * point], pointPosition[2 * point + 1]);
      }
    } else {
      const end = leaves?.point ?? last;
      for (let point = (joins?.point ?? first) + 1; point <= end; point++) {
        line.add(pointPosition[2 * point], pointPosition[2 * point + 1]);
      }
    }
  }
}
