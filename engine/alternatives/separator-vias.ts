// Every path between two stops crosses the separators above them, so those few vertices make good vias
// (Bacherle, Bläsius and Zündorf, "Separator-Based Alternative Paths in Customizable Contraction Hierarchies").
// Here the separators round each stop and round the main route's middle count too, for routes that cross the highest
// one where the main route does.
import { AncestorTree } from '../hierarchy/ancestor-tree.js';
import type { Metric } from '../hierarchy/customize.js';
import { unpack } from '../hierarchy/query.js';
import { downRow, upRow } from '../hierarchy/shape.js';
import { ancestorsOf } from '../hierarchy/upward-search.js';
import { NONE, type Vertex } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import { mapSized } from '../memory.js';
import { cheapestAt, type Terminal } from '../search/search.js';
import type { Candidate } from './candidate.js';
import type { Selection } from './selection.js';
import type { WholeLeg } from './whole-leg.js';

/** Candidates from the hierarchy, at a metric's costs. */
export class SeparatorVias {
  private readonly forward: AncestorTree;
  private readonly backward: AncestorTree;
  private readonly ancestors: Int32Array;
  private readonly turns: Int32Array;

  constructor(private readonly map: RoadMap) {
    this.forward = new AncestorTree(map.hierarchy, upRow);
    this.backward = new AncestorTree(map.hierarchy, downRow);
    this.ancestors = mapSized(Int32Array, map.graph.vertexCount);
    // Each half of a path may pass a vertex.
    this.turns = mapSized(Int32Array, 2 * map.graph.vertexCount);
  }

  /** Cheapest first. `targets` are the problem's, at the metric's costs. */
  *candidates(leg: WholeLeg, targets: Terminal[], metric: Metric, selection: Selection): Generator<Candidate> {
    const vias = this.viasBelow(leg, targets, metric).filter((via) => this.mayDiffer(via, selection));
    vias.sort((a, b) => a.cost - b.cost);
    for (let index = 0; index < vias.length;) {
      const { cost } = vias[index];
      const tied: Vertex[] = [];
      while (index < vias.length && vias[index].cost === cost) tied.push(vias[index++].vertex);
      while (tied.length > 0) yield this.takePath(tied, cost, targets, metric);
    }
  }

  /** With the cost of the cheapest path through each. */
  private viasBelow({ problem, drive }: WholeLeg, targets: Terminal[], { weight }: Metric): Terminal[] {
    const { forward, backward } = this;
    const { sources, ceiling } = problem;
    const middle = drive.turns.at(drive.turns.length >> 1);
    const starts = targets.concat(sources);
    if (middle !== undefined) starts.push({ vertex: this.map.graph.turns.turnHead[middle], cost: 0 });
    const ancestors = ancestorsOf(this.map.hierarchy.treeParent, starts, this.ancestors);
    forward.climb(ancestors, sources, weight, ceiling);
    backward.climb(ancestors, targets, weight, ceiling);
    const vias: Terminal[] = [];
    for (let index = ancestors.length - 1; index >= 0; index--) {
      const vertex = ancestors[index];
      const before = forward.descendTo(vertex, weight);
      const cost = before < ceiling ? before + backward.descendTo(vertex, weight) : ceiling;
      if (cost < ceiling) vias.push({ vertex, cost });
    }
    return vias;
  }

  /** Rules out most vias without unpacking a path: up to where it meets the main route, it is that route. */
  private mayDiffer({ vertex, cost }: Terminal, selection: Selection): boolean {
    const sharedIn = (tree: AncestorTree): number => {
      let meeting = vertex;
      while (meeting !== NONE && !selection.isOnMain(meeting)) meeting = tree.parent[meeting];
      return meeting === NONE ? 0 : tree.cost[meeting];
    };
    return selection.isPromising(cost, sharedIn(this.forward) + sharedIn(this.backward));
  }

  /** The path through the first of some vias of equal cost. Those that lie on it are its plateau, and are taken out. */
  private takePath(tied: Vertex[], cost: number, targets: Terminal[], metric: Metric): Candidate {
    const { turnHead } = this.map.graph.turns;
    const [before, after] = [this.forward.trace(tied[0]), this.backward.trace(tied[0])];
    const turns = unpack(after.arcs.reverse().concat(before.arcs), metric, this.turns);
    const path = { cost, source: before.terminal, turns, target: cheapestAt(targets, after.terminal) };
    let [plateauFirst, plateauLast] = [NONE, NONE];
    for (let step = 0; tied.length > 0 && step <= turns.length; step++) {
      const found = tied.indexOf(step === 0 ? path.source : turnHead[turns[step - 1]]);
      if (found < 0) continue;
      tied.splice(found, 1);
      if (plateauFirst === NONE) plateauFirst = step;
      plateauLast = step;
    }
    return { path, plateauFirst, plateauLast };
  }
}
