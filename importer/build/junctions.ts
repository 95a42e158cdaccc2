import { HALF_TURN_E7 } from '../../engine/geo.js';
import { type Junction, NONE } from '../../engine/map/ids.js';
import { List } from '../list.js';
import type { NodeCollector } from './collect-nodes.js';
import { sortedIndexes } from './group.js';
import type { Pieces } from './pieces.js';

// How pieces use a node.
const UNUSED = 0;
const PASSED_ONCE = 1;
const DEAD_END = 2;
const SHARED = 3;

/** Decides which nodes are junctions, and numbers them as they are first asked for. */
export class Junctions {
  /** By junction: index into the node rules, or NONE. */
  readonly rules = new List(Int32Array);
  private readonly use: Uint8Array;
  private readonly junctionByNode: Int32Array;
  private readonly twinByNode = new Map<number, number>();

  constructor(
    { firstNode, nodes }: Pieces,
    private readonly known: NodeCollector,
  ) {
    const use = (this.use = new Uint8Array(known.ids.length));
    this.junctionByNode = new Int32Array(known.ids.length).fill(NONE);
    for (let piece = 0; piece < firstNode.length - 1; piece++) {
      for (let at = firstNode[piece], last = firstNode[piece + 1] - 1; at <= last; at++) {
        const isEnd = at === firstNode[piece] || at === last;
        use[nodes[at]] = use[nodes[at]] !== UNUSED ? SHARED : isEnd ? DEAD_END : PASSED_ONCE;
      }
    }
    this.joinTwins();
  }

  isJunction(node: number): boolean {
    return this.use[node] !== PASSED_ONCE || this.known.rules[node] !== NONE;
  }

  at(node: number): Junction {
    const first = this.twinByNode.get(node) ?? node;
    if (this.junctionByNode[first] === NONE) {
      this.junctionByNode[first] = this.rules.length;
      this.rules.push(NONE);
    }
    const junction = this.junctionByNode[first];
    if (this.known.rules[node] !== NONE) this.rules.items[junction] = this.known.rules[node];
    return junction;
  }

  /**
   * Roads that end at one position are one road, even with a node each, as they must have at longitude 180 and -180.
   * Roads that merely pass through one position are not: one may be a bridge over the other.
   */
  private joinTwins(): void {
    const { use } = this;
    const { latE7, lonE7 } = this.known;
    const lonOf = (node: number): number => (lonE7[node] === -HALF_TURN_E7 ? HALF_TURN_E7 : lonE7[node]);
    const list = new List(Int32Array);
    for (let node = 0; node < use.length; node++) {
      if (use[node] === DEAD_END || (use[node] === SHARED && lonOf(node) === HALF_TURN_E7)) list.push(node);
    }
    const ends = list.view();
    const byLatitude = sortedIndexes(ends.map((node) => latE7[node] + HALF_TURN_E7 / 2)).map((index) => ends[index]);
    const firstByLongitude = new Map<number, number>();
    byLatitude.forEach((node, index) => {
      const before = byLatitude[index - 1];
      if (index === 0 || latE7[before] !== latE7[node]) {
        if (firstByLongitude.size > 0) firstByLongitude.clear();
        return;
      }
      if (firstByLongitude.size === 0) firstByLongitude.set(lonOf(before), before);
      const twin = firstByLongitude.get(lonOf(node));
      if (twin === undefined) firstByLongitude.set(lonOf(node), node);
      else this.twinByNode.set(node, twin);
    });
  }
}
