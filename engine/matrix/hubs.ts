import { INFINITE } from '../cost/cost-model.js';
import { ancestorsOf, UpwardSearch } from '../hierarchy/upward-search.js';
import type { HierarchyColumns } from '../map/format.js';
import type { Vertex } from '../map/ids.js';
import type { Totals } from '../queries/trip-log.js';
import type { Terminal } from '../search/search.js';
import type { ArcTotals } from './arc-totals.js';

export interface Leg extends Totals {
  cost: number;
}

/** A vertex at which a cheapest path from a source, or to a target, may peak; and the leg between the two. */
export type Hub = Terminal & Leg;

/** Finds the hubs of one end of a matrix. A source and a target always share the peak of their cheapest path. */
export class HubSearch {
  private readonly upward: UpwardSearch;
  /** By vertex: 1 more than its index in the hubs found so far, or 0. */
  private readonly slot: Int32Array;

  constructor(
    private readonly shape: HierarchyColumns,
    private readonly rowOf: (vertex: Vertex) => number,
  ) {
    this.upward = new UpwardSearch(shape, rowOf);
    this.slot = new Int32Array(shape.treeParent.length);
  }

  /** In ascending order. Without `totals`, only their costs are right. */
  find(terminals: Hub[], weight: Int32Array, totals?: ArcTotals): Hub[] {
    const { upward, slot } = this;
    const { cost } = upward;
    const ancestors = ancestorsOf(this.shape.treeParent, terminals);
    upward.start(terminals);
    for (const vertex of ancestors) if (cost[vertex] < INFINITE) upward.relax(vertex, weight);
    // Most ancestors are cheaper by way of a higher one, and no cheapest path peaks at those.
    for (let index = ancestors.length - 1; index >= 0; index--)
      if (cost[ancestors[index]] < INFINITE) upward.descendTo(ancestors[index], weight);

    const found: Hub[] = [];
    for (const terminal of terminals) {
      if (terminal.cost < INFINITE && terminal.cost === cost[terminal.vertex])
        slot[terminal.vertex] ||= found.push(terminal);
    }
    const hubs: Hub[] = [];
    for (const vertex of ancestors) {
      if (slot[vertex] === 0) continue;
      const hub = found[slot[vertex] - 1];
      slot[vertex] = 0;
      hubs.push(hub);
      this.climb(hub, found, weight, totals);
    }
    upward.clear(ancestors);
    return hubs;
  }

  /** Adds the vertices that one arc from a hub reaches at their least cost. */
  private climb(hub: Hub, found: Hub[], weight: Int32Array, totals: ArcTotals | undefined): void {
    const { slot } = this;
    const { cost } = this.upward;
    const { firstArc, arcTop } = this.shape;
    const row = this.rowOf(hub.vertex);
    const here = hub.cost;
    for (let arc = firstArc[row], end = firstArc[row + 1]; arc < end; arc++) {
      const vertex = arcTop[arc];
      if (here + weight[arc] !== cost[vertex] || slot[vertex] !== 0 || cost[vertex] === INFINITE) continue;
      let { meters, milliseconds } = hub;
      if (totals) {
        const at = totals.find(arc);
        meters += totals.values[at];
        milliseconds += totals.values[at + 1];
      }
      slot[vertex] = found.push({ vertex, cost: cost[vertex], meters, milliseconds });
    }
  }
}

/** The cheapest leg through a hub that two ends share. */
export function throughSharedHub(from: Hub[], to: Hub[]): Leg | undefined {
  let [least, bestUp, bestDown] = [INFINITE, 0, 0];
  for (let up = 0, down = 0; up < from.length && down < to.length;) {
    const order = from[up].vertex - to[down].vertex;
    if (order === 0 && from[up].cost + to[down].cost < least) {
      least = from[up].cost + to[down].cost;
      bestUp = up;
      bestDown = down;
    }
    if (order <= 0) up++;
    if (order >= 0) down++;
  }
  if (least === INFINITE) return undefined;
  const [first, second] = [from[bestUp], to[bestDown]];
  return { cost: least, meters: first.meters + second.meters, milliseconds: first.milliseconds + second.milliseconds };
}
