import { HALF_TURN_E7 } from '../../engine/geo.js';
import { NONE } from '../../engine/map/ids.js';
import { Interner } from '../interner.js';
import type { NodeVisitor, Tags } from '../read/osm.js';
import { remember } from '../../engine/remember.js';
import type { Tally } from '../report.js';
import { hasUnreadCondition } from '../rules/conditions.js';
import { NODE_FILTER, type NodeRules, readNode } from '../rules/nodes.js';

/** No latitude is this large. */
const ABSENT = 2 ** 31 - 1;

function sortedDistinct(ids: Float64Array): Float64Array {
  const sorted = ids.slice().sort();
  let count = 0;
  for (const id of sorted) if (count === 0 || id !== sorted[count - 1]) sorted[count++] = id;
  return sorted.slice(0, count);
}

/** The second pass: keeps the nodes that roads use. A node is known by its index among their sorted ids. */
export class NodeCollector implements NodeVisitor {
  readonly nodes = NODE_FILTER;
  readonly ids: Float64Array;
  readonly latE7: Int32Array;
  readonly lonE7: Int32Array;
  /** Index into `nodeRules`, or NONE. */
  readonly rules: Int32Array;
  readonly nodeRules = new Interner<NodeRules>();
  private readonly rulesByTags = new Map<string, number>();
  private cursor = 0;

  constructor(
    wanted: Float64Array,
    private readonly tally: Tally,
  ) {
    this.ids = sortedDistinct(wanted);
    this.latE7 = new Int32Array(this.ids.length).fill(ABSENT);
    this.lonE7 = new Int32Array(this.ids.length);
    this.rules = new Int32Array(this.ids.length).fill(NONE);
  }

  isPresent(node: number): boolean {
    return this.latE7[node] !== ABSENT;
  }

  /** Gallops from the last answer, because ids in a file, and along a way, are mostly close together. */
  indexOf(id: number): number {
    const { ids } = this;
    let low = this.cursor;
    let high = low;
    for (let step = 1; low > 0 && ids[low - 1] >= id; step *= 4) {
      high = low;
      low = Math.max(0, low - step);
    }
    for (let step = 1; high < ids.length && ids[high] < id; step *= 4) {
      low = high + 1;
      high = Math.min(ids.length, high + step);
    }
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (ids[middle] < id) low = middle + 1;
      else high = middle;
    }
    this.cursor = low;
    return low < ids.length && ids[low] === id ? low : NONE;
  }

  node(id: number, latE7: number, lonE7: number, tags: Tags | undefined): void {
    const node = this.indexOf(id);
    if (node === NONE || !(Math.abs(latE7) <= HALF_TURN_E7 / 2 && Math.abs(lonE7) <= HALF_TURN_E7)) return;
    this.latE7[node] = latE7;
    this.lonE7[node] = lonE7;
    if (tags) this.rules[node] = this.read(tags);
  }

  private read(tags: Tags): number {
    const index = remember(this.rulesByTags, [...tags].join('\0'), () => {
      const rules = readNode(tags);
      return rules ? this.nodeRules.add(rules) : NONE;
    });
    if (index === NONE) return NONE;
    const { facts, signal } = this.nodeRules.values[index];
    if (signal) this.tally.kept.signals++;
    if (facts.some(({ passage, gate }) => passage ?? gate)) this.tally.kept.barriers++;
    if (facts.some(({ passage }) => passage) && hasUnreadCondition(tags)) this.tally.skip('unreadConditions');
    return index;
  }
}
