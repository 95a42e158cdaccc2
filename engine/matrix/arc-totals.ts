import type { LiveCosts } from '../cost/live-costs.js';
import type { Metric } from '../hierarchy/customize.js';
import { firstPart, type Parts, secondPart, turnOf } from '../hierarchy/parts.js';
import { NONE, roadOf } from '../map/ids.js';
import { mapSized } from '../memory.js';

/** The length and duration of the hierarchy's arcs, each worked out when it is first needed, so that no cell unpacks a path. */
export class ArcTotals {
  /** Two entries an arc: metres and milliseconds. */
  readonly values: Float64Array;
  private readonly isKnown: Uint8Array;
  private readonly parts: Parts;
  private version = NONE;

  constructor(
    metric: Metric,
    private costs: LiveCosts,
  ) {
    this.parts = metric.parts;
    this.values = mapSized(Float64Array, 2 * metric.weight.length);
    this.isKnown = metric.isTotalled = mapSized(Uint8Array, metric.weight.length);
  }

  /** For the costs at which the metric is held. By distance, a duration can change where no patch sees it. */
  renew(costs: LiveCosts, version: number): this {
    const hasChanged = this.version !== NONE && (this.version !== version || costs.base !== this.costs.base);
    if (hasChanged && costs.base.objective === 'distance') this.isKnown.fill(0);
    [this.costs, this.version] = [costs, version];
    return this;
  }

  /** Where the arc's totals are in `values`. */
  find(arc: number): number {
    if (!this.isKnown[arc]) this.add(arc);
    return 2 * arc;
  }

  private add(arc: number): void {
    const { values, parts, costs } = this;
    const part = firstPart(parts, arc);
    if (part < 0) {
      const turn = turnOf(part);
      const edge = costs.graph.turns.vertexEdge[costs.graph.turns.turnHead[turn]];
      values[2 * arc] = costs.graph.roads.roadLengthMeters[roadOf(edge)];
      values[2 * arc + 1] = costs.durationMs(turn, edge, 0, 1, 0);
    } else {
      const first = this.find(part);
      const second = this.find(secondPart(parts, arc, part));
      values[2 * arc] = values[first] + values[second];
      values[2 * arc + 1] = values[first + 1] + values[second + 1];
    }
    this.isKnown[arc] = 1;
  }
}
