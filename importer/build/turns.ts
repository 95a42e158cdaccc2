import { MilepostError } from '../../engine/errors.js';
import type { TurnBan, TurnFacts } from '../../engine/map/facts.js';
import { DEGREES_PER_ANGLE_STEP } from '../../engine/map/format.js';
import { type Edge, type Ids, isBackward, NONE, reverseOf } from '../../engine/map/ids.js';
import { Interner } from '../interner.js';
import { List } from '../list.js';
import type { Edges } from './edges.js';
import type { PathRule } from './restriction-paths.js';
import { RestrictionStates } from './restriction-states.js';
import type { Network } from './roads.js';

/** The turn graph before its vertices are ranked. Its states are the edges, then the copies. */
export interface StateGraph {
  /** NONE for an edge that nothing ever drives. */
  stateEdge: Ids<Edge>;
  firstTurn: Int32Array;
  turnHead: Int32Array;
  turnAngle: Int8Array;
  turnFacts: Uint16Array;
  facts: TurnFacts[];
}

const KINDS: TurnFacts['kind'][] = ['onward', 'junction', 'u_turn', 'u_turn_if_stuck'];
const [ONWARD, JUNCTION, U_TURN, U_TURN_IF_STUCK] = KINDS.keys();
const USUAL_TURNS_PER_EDGE = 4;
const MOST_TURN_FACTS = 2 ** 16;

export function buildTurns(network: Network, edges: Edges, rules: PathRule[]): StateGraph {
  return new TurnBuilder(network, edges, new RestrictionStates(rules, edges.count)).build();
}

class TurnBuilder {
  private readonly turnHead: List<Int32Array>;
  private readonly turnAngle: List<Int8Array>;
  private readonly turnFacts: List<Uint16Array>;
  private readonly facts = new Interner<TurnFacts>();
  /** For turns with no ban, by node rules, direction of arrival and kind. */
  private readonly plainFacts: Int32Array;

  constructor(
    private readonly network: Network,
    private readonly edges: Edges,
    private readonly states: RestrictionStates,
  ) {
    const room = USUAL_TURNS_PER_EDGE * edges.count;
    this.turnHead = new List(Int32Array, room);
    this.turnAngle = new List(Int8Array, room);
    this.turnFacts = new List(Uint16Array, room);
    this.plainFacts = new Int32Array((network.nodeRules.length + 1) * 2 * KINDS.length).fill(NONE);
  }

  build(): StateGraph {
    const stateEdge = new List(Int32Array, 2 * this.edges.count);
    const firstTurn = new List(Int32Array, 2 * this.edges.count);
    firstTurn.push(0);
    for (let state = 0; state < this.states.count; state++) {
      const edge = this.states.edgeOf(state);
      const isDriven = this.edges.isEverOpen(edge);
      if (isDriven) this.addTurnsFrom(state, edge);
      stateEdge.push(isDriven ? edge : NONE);
      firstTurn.push(this.turnHead.length);
    }
    if (this.facts.values.length > MOST_TURN_FACTS) {
      const limit = `A map can hold ${MOST_TURN_FACTS} different kinds of barrier and turn rule, and this extract has more.`;
      throw new MilepostError('too_large', `${limit} Import a smaller region.`);
    }
    return {
      stateEdge: stateEdge.view(),
      firstTurn: firstTurn.view(),
      turnHead: this.turnHead.view(),
      turnAngle: this.turnAngle.view(),
      turnFacts: this.turnFacts.view(),
      facts: this.facts.values,
    };
  }

  private addTurnsFrom(state: number, from: Edge): void {
    const { firstExit, exitEdge } = this.network.roads;
    const junction = this.edges.headOf(from);
    const roadCount = firstExit[junction + 1] - firstExit[junction];
    let hasSureWayOn = false;
    let roomCount = 0;
    for (let exit = firstExit[junction]; exit < firstExit[junction + 1]; exit++) {
      const to = exitEdge[exit];
      if (this.edges.givesRoomToTurn(to)) roomCount++;
      if (to === reverseOf(from)) continue;
      const facts = this.addTurn(state, from, to, roadCount > 2 ? JUNCTION : ONWARD);
      if (facts && !facts.bans && !facts.passage && this.edges.isAlwaysOpen(to)) hasSureWayOn = true;
    }
    if (roadCount === 1 || roomCount > 2) this.addTurn(state, from, reverseOf(from), U_TURN);
    else if (!hasSureWayOn) this.addTurn(state, from, reverseOf(from), U_TURN_IF_STUCK);
  }

  /** Undefined if nothing may ever make the turn. */
  private addTurn(state: number, from: Edge, to: Edge, kind: number): TurnFacts | undefined {
    if (!this.edges.isEverOpen(to)) return undefined;
    let head: number = to;
    let bans: TurnBan[] | undefined;
    if (this.states.isBound(state)) {
      const step = this.states.step(state, to);
      if (!step) return undefined;
      head = step.state;
      if (step.bans.length > 0) bans = step.bans;
    }
    const facts = this.factsIndex(from, kind, bans);
    this.turnHead.push(head);
    this.turnAngle.push(Math.round(this.edges.turnDegrees(from, to) / DEGREES_PER_ANGLE_STEP));
    this.turnFacts.push(facts);
    return this.facts.values[facts];
  }

  private factsIndex(from: Edge, kind: number, bans: TurnBan[] | undefined): number {
    const rulesIndex = this.network.junctionRules[this.edges.headOf(from)];
    const key = ((rulesIndex + 1) * 2 + (from & 1)) * KINDS.length + kind;
    if (!bans && this.plainFacts[key] !== NONE) return this.plainFacts[key];

    const rules = rulesIndex === NONE ? undefined : this.network.nodeRules[rulesIndex];
    const facesSignal = rules?.signal === 'both' || rules?.signal === (isBackward(from) ? 'backward' : 'forward');
    // A vehicle that turns round does not pass the barrier.
    const facts = rules?.facts[from & 1];
    const passed = kind === ONWARD || kind === JUNCTION ? facts : { miniRoundabout: facts?.miniRoundabout };
    const index = this.facts.add({ kind: KINDS[kind], ...passed, signal: facesSignal || undefined, bans });
    if (!bans) this.plainFacts[key] = index;
    return index;
  }
}
