import { HALF_TURN_E7 } from '../../engine/geo.js';
import { IdIndex } from '../../engine/map/id-index.js';
import { type Junction, NONE } from '../../engine/map/ids.js';
import { List } from '../list.js';
import { remember } from '../../engine/remember.js';
import type { NodeCollector } from '../collect/nodes.js';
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
    const held = this.rules.items[junction];
    const holdsBarrier = held !== NONE && this.known.nodeRules.values[held].facts.some(({ passage }) => passage);
    if (this.known.rules[node] !== NONE && !holdsBarrier) this.rules.items[junction] = this.known.rules[node];
    return junction;
  }

  /**
   * A road that ends exactly on another is joined to it, even with a node of its own, as it must have at longitude 180.
   * Roads that merely pass through one position are not: one may be a bridge over the other.
   */
  private joinTwins(): void {
    const { use } = this;
    const { latE7, lonE7 } = this.known;
    const lonOf = (node: number): number => (lonE7[node] === -HALF_TURN_E7 ? HALF_TURN_E7 : lonE7[node]);
    const isLoose = (node: number): boolean =>
      use[node] === DEAD_END || (use[node] === SHARED && lonOf(node) === HALF_TURN_E7);
    let looseCount = 0;
    for (let node = 0; node < use.length; node++) if (isLoose(node)) looseCount++;
    const loose = IdIndex.withRoomFor(4 * looseCount);
    for (let node = 0; node < use.length; node++) if (isLoose(node)) loose.add(latE7[node], lonOf(node), node);

    const nodesByEnd = new Map<number, number[]>();
    for (let node = 0; node < use.length; node++) {
      if (use[node] === UNUSED || loose.itemAt(loose.firstSlot(latE7[node], lonOf(node))) === NONE) continue;
      const end = loose.find(
        latE7[node],
        lonOf(node),
        (other) => latE7[other] === latE7[node] && lonOf(other) === lonOf(node),
      );
      if (end !== NONE && end !== node) remember(nodesByEnd, end, () => [end]).push(node);
    }
    for (const nodes of nodesByEnd.values()) {
      const host = nodes.find((node) => !isLoose(node)) ?? nodes[0];
      for (const node of nodes.filter(isLoose)) this.twinByNode.set(node, host);
      use[host] = SHARED;
    }
  }
}
