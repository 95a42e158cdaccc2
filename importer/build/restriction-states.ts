import { type TurnBan, VEHICLE_TYPES } from '../../engine/map/facts.js';
import type { Edge } from '../../engine/map/ids.js';
import { remember } from '../../engine/remember.js';
import type { PathRule } from './restriction-paths.js';

/** A rule whose path has been followed up to, but not including, `path[next]`. */
interface Match {
  rule: number;
  next: number;
}

export interface Step {
  state: number;
  bans: TurnBan[];
}

/**
 * Tracks how far a vehicle has come along the paths of turn restrictions. A state below `edgeCount` is an edge,
 * entered with no rule under way. Each higher one is a copy of an edge that remembers the rules that are,
 * so rules that overlap all hold, and traffic that joins part-way is bound by none.
 */
export class RestrictionStates {
  private readonly startingByEdge = new Map<Edge, Match[]>();
  /** The same as a byte for each edge, because every turn asks. */
  private readonly hasStarting: Uint8Array;
  private readonly copies: { edge: Edge; matches: Match[] }[] = [];
  private readonly copyByKey = new Map<string, number>();

  constructor(
    private readonly rules: PathRule[],
    private readonly edgeCount: number,
  ) {
    this.hasStarting = new Uint8Array(edgeCount);
    for (const { path } of rules) this.hasStarting[path[0]] = 1;
    rules.forEach(({ path }, rule) => remember(this.startingByEdge, path[0], () => []).push({ rule, next: 1 }));
  }

  /** Grows as `step` discovers copies. */
  get count(): number {
    return this.edgeCount + this.copies.length;
  }

  edgeOf(state: number): Edge {
    return state < this.edgeCount ? state : this.copies[state - this.edgeCount].edge;
  }

  isBound(state: number): boolean {
    return state >= this.edgeCount || this.hasStarting[state] === 1;
  }

  /** Undefined if no vehicle may ever go on to `edge`. */
  step(state: number, edge: Edge): Step | undefined {
    const underWay = state < this.edgeCount ? [] : this.copies[state - this.edgeCount].matches;
    const matches = [...underWay, ...(this.startingByEdge.get(this.edgeOf(state)) ?? [])];
    const followed = matches.filter(({ rule, next }) => this.rules[rule].path[next] === edge);
    const isLast = ({ rule, next }: Match): boolean => next === this.rules[rule].path.length - 1;
    const bans = matches
      .filter((match) =>
        this.rules[match.rule].only
          ? !followed.some((other) => this.isAlternative(other, match))
          : followed.includes(match) && isLast(match),
      )
      .map(({ rule }) => this.rules[rule].ban);
    const alwaysBanned = bans.flatMap(({ vehicles, when, unless }) => ((when ?? unless) ? [] : vehicles));
    if (VEHICLE_TYPES.every((vehicle) => alwaysBanned.includes(vehicle))) return undefined;

    const carried = followed.filter((match) => !isLast(match)).map(({ rule, next }) => ({ rule, next: next + 1 }));
    if (carried.length === 0) return { state: edge, bans };
    const copy = remember(
      this.copyByKey,
      JSON.stringify(carried),
      () => this.copies.push({ edge, matches: carried }) - 1,
    );
    return { state: this.edgeCount + copy, bans };
  }

  /** Two `only` rules from one road for the same traffic each allow their turn; otherwise they would seal the junction. */
  private isAlternative(a: Match, b: Match): boolean {
    const [ruleA, ruleB] = [this.rules[a.rule], this.rules[b.rule]];
    return ruleA.only && a.next === b.next && JSON.stringify(ruleA.ban) === JSON.stringify(ruleB.ban);
  }
}
