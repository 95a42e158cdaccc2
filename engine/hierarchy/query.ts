import type { HierarchyColumns } from '../map/format.js';
import { NONE, type Turn } from '../map/ids.js';
import { mapSized } from '../memory.js';
import { cheapestAt, type Outcome, type Problem, type Terminal } from '../search/search.js';
import type { Metric } from './customize.js';
import { firstPart, secondPart, turnOf } from './parts.js';
import { downRow, upRow } from './shape.js';
import { ancestorsOf, UpwardSearch } from './upward-search.js';

/** Expands arcs into turns. The arcs are a stack, with the first to be driven on top. */
export function unpack(stack: number[], { parts }: Metric, scratch: Int32Array): Turn[] {
  let count = 0;
  for (let top = stack.length; top > 0;) {
    let arc = stack[--top];
    let first = firstPart(parts, arc);
    for (; first >= 0; first = firstPart(parts, (arc = first))) stack[top++] = secondPart(parts, arc, first);
    scratch[count++] = turnOf(first);
  }
  const turns = new Array<Turn>(count);
  for (let index = 0; index < count; index++) turns[index] = scratch[index];
  return turns;
}

/** The direct query: the cheapest path goes up from a source and down to a target, and peaks at a common ancestor. */
export class HierarchyQuery {
  private readonly forward: UpwardSearch;
  private readonly backward: UpwardSearch;
  private readonly ancestors: Int32Array;
  private readonly turns: Int32Array;

  constructor(private readonly shape: HierarchyColumns) {
    this.forward = new UpwardSearch(shape, upRow);
    this.backward = new UpwardSearch(shape, downRow);
    this.ancestors = mapSized(Int32Array, shape.treeParent.length);
    this.turns = mapSized(Int32Array, shape.treeParent.length);
  }

  /** `targets` are the problem's, at the metric's costs. */
  search({ sources, ceiling }: Problem, targets: Terminal[], metric: Metric): Outcome {
    const { forward, backward } = this;
    const ancestors = ancestorsOf(this.shape.treeParent, targets.concat(sources), this.ancestors);
    forward.start(sources);
    backward.start(targets);

    let best = ceiling;
    let peak = NONE;
    for (let index = 0; index < ancestors.length; index++) {
      const vertex = ancestors[index];
      const up = forward.cost[vertex];
      const down = backward.cost[vertex];
      if (up + down < best) {
        best = up + down;
        peak = index;
      }
      if (up < best) forward.relax(vertex, metric.weight);
      if (down < best) backward.relax(vertex, metric.weight);
    }

    const outcome: Outcome = { path: undefined, settled: ancestors.length, algorithm: 'hierarchy' };
    if (peak !== NONE) {
      const ascent = forward.trace(ancestors, peak, metric.weight);
      const descent = backward.trace(ancestors, peak, metric.weight);
      const turns = unpack(descent.arcs.reverse().concat(ascent.arcs), metric, this.turns);
      outcome.path = { cost: best, source: ascent.terminal, turns, target: cheapestAt(targets, descent.terminal) };
    }
    forward.clear(ancestors);
    backward.clear(ancestors);
    return outcome;
  }
}
