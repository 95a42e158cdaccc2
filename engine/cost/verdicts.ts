// What the map's facts mean for one vehicle. Each set of facts is judged when it is first asked about, so a new
// vehicle costs nothing but the roads that its searches meet.
import type { RoadFacts, TurnFacts } from '../map/facts.js';
import type { FactTables } from '../map/graph.js';
import { remember } from '../remember.js';
import { accessUnderAll, bansAlong, bansAtTurn, CLOSED, FREE } from './access.js';
import { AVOIDABLE, type Avoidable, IS_OF_KIND, isTollBooth } from './avoid.js';
import { Judge, type Window } from './judge.js';
import { dislikeOf, type Pace, paceAlong } from './speed.js';
import { fixedDelayMs, uTurnDislikeMs } from './turn-delay.js';
import type { Family, Vehicle } from './vehicle.js';

export interface Verdict {
  /** What access may come to, as the bits of access.ts. */
  access: number;
  /** The same, leaving aside what is avoided. */
  lawfulAccess: number;
  /** Whether time makes a difference within the window. */
  varies: boolean;
  judge: Judge;
}

export interface RoadVerdict extends Verdict, Pace {
  /** The share of its duration that the road costs on top. */
  dislike: number;
  drivesOnLeft: boolean;
  kinds: Avoidable[];
  /** What turns onto this road come to, by their facts. */
  turns: VerdictTable<TurnVerdict>;
}

export interface TurnVerdict extends Verdict {
  isBarrier: boolean;
  isAngled: boolean;
  isOnlyIfStuck: boolean;
  fixedMs: number;
  dislikeMs: number;
}

export interface Driver {
  vehicle: Vehicle | Family;
  avoid: readonly Avoidable[];
}

export class VerdictTable<Kind extends Verdict> {
  private readonly inWindow: (Kind | undefined)[];
  private readonly atLastInstant = new Map<number, Kind>();

  constructor(
    count: number,
    private readonly window: Window,
    private readonly decide: (index: number, window: Window) => Kind,
  ) {
    this.inWindow = new Array<undefined>(count).fill(undefined);
  }

  /** At a time or, with none, the best that it comes to in the window. */
  get(index: number, time?: number): Kind {
    const verdict = (this.inWindow[index] ??= this.decide(index, this.window));
    return time === undefined || !verdict.varies ? verdict : this.at(index, time);
  }

  private at(index: number, time: number): Kind {
    const last = this.atLastInstant.get(index);
    if (last && time >= last.judge.steady.start && time < last.judge.steady.end) return last;
    const verdict = this.decide(index, { from: time, until: time });
    this.atLastInstant.set(index, verdict);
    return verdict;
  }
}

function judgeTurn(turn: TurnFacts, ahead: RoadFacts, { vehicle, avoid }: Driver, window: Window): TurnVerdict {
  const judge = new Judge(vehicle, ahead.timeZone, window);
  const lawfulAccess = accessUnderAll(bansAtTurn(turn, vehicle), judge);
  return {
    access: avoid.includes('tolls') && isTollBooth(turn, ahead, vehicle.type) ? CLOSED : lawfulAccess,
    lawfulAccess,
    isBarrier: accessUnderAll(bansAtTurn({ ...turn, bans: [] }, vehicle), judge) !== FREE,
    varies: judge.changesAt < Infinity,
    judge,
    isAngled: turn.kind === 'junction',
    isOnlyIfStuck: turn.kind === 'u_turn_if_stuck',
    fixedMs: fixedDelayMs(turn),
    dislikeMs: uTurnDislikeMs(turn, vehicle.type),
  };
}

/** By profile: one direction of one set of road facts. */
export function roadVerdicts(facts: FactTables, driver: Driver, window: Window): VerdictTable<RoadVerdict> {
  const { vehicle, avoid } = driver;
  const turnTables = new Map<string, VerdictTable<TurnVerdict>>();
  const turnsOnto = (road: RoadFacts): VerdictTable<TurnVerdict> =>
    // Of the road, a turn's verdict reads only these.
    remember(turnTables, `${road.timeZone} ${String(road.toll)}`, () => {
      const decide = (index: number, during: Window): TurnVerdict =>
        judgeTurn(facts.turnFacts[index], road, driver, during);
      return new VerdictTable(facts.turnFacts.length, window, decide);
    });

  return new VerdictTable(2 * facts.roadFacts.length, window, (profile, during) => {
    const road = facts.roadFacts[profile >> 1];
    const direction = road.directions[profile & 1];
    const judge = new Judge(vehicle, road.timeZone, during);
    const lawfulAccess = accessUnderAll(bansAlong(direction, vehicle), judge);
    const { msPerMeter, leastMsPerMeter } = paceAlong(road, direction, judge);
    const kinds = AVOIDABLE.filter((kind) => IS_OF_KIND[kind](road, vehicle.type));
    return {
      access: kinds.some((kind) => avoid.includes(kind)) ? CLOSED : lawfulAccess,
      lawfulAccess,
      varies: judge.changesAt < Infinity,
      judge,
      msPerMeter,
      leastMsPerMeter,
      dislike: dislikeOf(road, vehicle.type),
      drivesOnLeft: road.drivesOnLeft,
      kinds,
      turns: turnsOnto(road),
    };
  });
}
