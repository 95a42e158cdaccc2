import { INFINITE } from '../cost/cost-model.js';
import { ancestorsOf } from '../hierarchy/upward-search.js';
import type { HierarchyColumns } from '../map/format.js';
import { NONE, type Vertex } from '../map/ids.js';
import type { Totals } from '../queries/trip-log.js';
import { cheapestAt, type Terminal } from '../search/search.js';
import type { ArcTotals } from './arc-totals.js';

export interface Leg extends Totals {
  cost: number;
}

/** The hubs of one end, in ascending order of their vertices. */
export interface HubRange {
  first: number;
  end: number;
}

const FIRST_CAPACITY = 1 << 14;
/** A hub's parent and the arc from it are noted as one number, with this many bits for the arc's place in its row. */
const ARC_BITS = 16;
export const UNKNOWN = -1;

function note(labels: Int32Array, at: number, cost: number, step: number): void {
  labels[at] = cost;
  labels[at | 1] = step;
}

/**
 * A hub is a vertex that the hierarchy's arcs lead up to from a source, or down from to a target. The two always
 * share the hub at which their cheapest path peaks. This finds and holds the hubs of the ends on one side.
 */
export class Hubs {
  vertex = new Int32Array(FIRST_CAPACITY);
  cost = new Int32Array(FIRST_CAPACITY);
  /** Two values a hub: metres and milliseconds. See `totalsOf`. */
  totals = new Float64Array(2 * FIRST_CAPACITY);
  private parent = new Int32Array(FIRST_CAPACITY);
  private arc = new Int32Array(FIRST_CAPACITY);
  private count = 0;
  /** Two values a vertex, during a search: its cost, and how it was reached. */
  private readonly labels: Int32Array;
  private readonly ancestors: Int32Array;

  constructor(
    private readonly shape: HierarchyColumns,
    private readonly rowOf: (vertex: Vertex) => number,
  ) {
    this.labels = new Int32Array(2 * shape.treeParent.length).fill(INFINITE);
    this.ancestors = new Int32Array(shape.treeParent.length);
  }

  /** Voids every range given so far. */
  clear(): void {
    this.count = 0;
  }

  find(terminals: (Terminal & Leg)[], weight: Int32Array): HubRange {
    const { labels, count: first } = this;
    const { firstArc } = this.shape;
    const ancestors = ancestorsOf(this.shape.treeParent, terminals, this.ancestors);
    this.reserve(first + ancestors.length);
    for (const { vertex, cost } of terminals) {
      labels[2 * vertex] = Math.min(labels[2 * vertex], cost);
      labels[2 * vertex + 1] = NONE;
    }
    let hub = first;
    for (let index = 0; index < ancestors.length; index++) {
      const vertex = ancestors[index];
      const cost = labels[2 * vertex];
      if (cost === INFINITE) continue;
      const step = labels[2 * vertex + 1];
      labels[2 * vertex] = INFINITE;
      this.vertex[hub] = vertex;
      this.cost[hub] = cost;
      if (step === NONE) {
        const { meters, milliseconds } = terminals[cheapestAt(terminals, vertex)];
        this.totals[2 * hub] = meters;
        this.totals[2 * hub + 1] = milliseconds;
      } else {
        const parent = (this.parent[hub] = first + (step >> ARC_BITS));
        this.arc[hub] = firstArc[this.rowOf(this.vertex[parent])] + (step & ((1 << ARC_BITS) - 1));
        this.totals[2 * hub] = UNKNOWN;
      }
      this.relax(this.rowOf(vertex), cost, (hub++ - first) << ARC_BITS, weight);
    }
    this.count = hub;
    return { first, end: hub };
  }

  /** Where a hub's totals are in `totals`. Most hubs serve no cell, so they are added up only when asked for. */
  totalsOf(hub: number, arcs: ArcTotals): number {
    if (this.totals[2 * hub] === UNKNOWN) this.addUp(hub, arcs);
    return 2 * hub;
  }

  addUp(hub: number, arcs: ArcTotals): void {
    const { totals } = this;
    const before = this.totalsOf(this.parent[hub], arcs);
    const along = arcs.find(this.arc[hub]);
    totals[2 * hub] = totals[before] + arcs.values[along];
    totals[2 * hub + 1] = totals[before + 1] + arcs.values[along + 1];
  }

  private relax(row: number, here: number, firstStep: number, weight: Int32Array): void {
    const { labels } = this;
    const { firstArc, arcTop } = this.shape;
    const end = firstArc[row + 1];
    const stepOfArc0 = firstStep - firstArc[row];
    let arc = firstArc[row];
    // Two at a time, because the loop's own upkeep costs about as much as an arc.
    for (; arc + 1 < end; arc += 2) {
      const at = arcTop[arc] << 1;
      const nextAt = arcTop[arc + 1] << 1;
      const cost = (here + weight[arc]) | 0;
      const nextCost = (here + weight[arc + 1]) | 0;
      if (cost < labels[at]) note(labels, at, cost, stepOfArc0 + arc);
      if (nextCost < labels[nextAt]) note(labels, nextAt, nextCost, stepOfArc0 + arc + 1);
    }
    if (arc < end && here + weight[arc] < labels[arcTop[arc] << 1])
      note(labels, arcTop[arc] << 1, here + weight[arc], stepOfArc0 + arc);
  }

  private reserve(count: number): void {
    if (count <= this.vertex.length) return;
    for (const name of ['vertex', 'cost', 'parent', 'arc'] as const) {
      const larger = new Int32Array(2 * count);
      larger.set(this[name]);
      this[name] = larger;
    }
    const totals = new Float64Array(4 * count);
    totals.set(this.totals);
    this.totals = totals;
  }
}

/** The pair of hubs, one of each end, through which the leg is cheapest. */
export function cheapestShared(up: Hubs, from: HubRange, down: Hubs, to: HubRange): [number, number] | undefined {
  let best: [number, number] | undefined;
  let least = INFINITE;
  for (let source = from.end - 1, target = to.end - 1; source >= from.first && target >= to.first;) {
    const order = up.vertex[source] - down.vertex[target];
    if (order === 0 && up.cost[source] + down.cost[target] < least) {
      least = up.cost[source] + down.cost[target];
      best = [source, target];
    }
    if (order >= 0) source--;
    if (order <= 0) target--;
  }
  return best;
}
