// Who may pass. Every kind of ban is first put as a rule about access, so that one function weighs their conditions.
import type { Access, DirectionFacts, Limit, Passage, Rule, Timed, TurnBan, TurnFacts } from '../map/facts.js';
import type { Judge, Truth } from './judge.js';
import { compareSize, type Family, TUNNEL_CODES, type Vehicle } from './vehicle.js';

// A set of these bits says what access may come to. The higher bit is the stricter.
export const FREE = 1;
export const LOCAL = 2;
export const CLOSED = 4;
const BITS: Record<Access, number> = { yes: FREE, local: LOCAL, no: CLOSED };

/** One reason why a vehicle may not pass. Its values are sets of bits. */
export interface Ban extends Rule<number> {
  kind: 'access' | 'oneway' | 'turn' | 'limit' | 'hazmat';
  /** Of a limit, or of a rule about hazardous loads. */
  tag?: string;
  limit?: Limit;
}

const members = (set: number): number[] => [FREE, LOCAL, CLOSED].filter((bit) => set & bit);

/** What a function of two accesses may come to, given what each may be. */
function combine(a: number, b: number, merge: (a: number, b: number) => number): number {
  let set = 0;
  for (const first of members(a)) for (const second of members(b)) set |= merge(first, second);
  return set;
}

function toBan<Value>(kind: Ban['kind'], { value, timed }: Rule<Value>, toBits: (value: Value) => number): Ban {
  return { kind, value: toBits(value), timed: timed?.map(({ value, when }) => ({ value: toBits(value), when })) };
}

function limitBan(limit: Limit, { type, size }: Vehicle | Family): Ban {
  const toBits = (value: Limit['value']): number => {
    if (value === 'none') return FREE;
    if (value === 'unknown') return type === 'truck' ? LOCAL : FREE;
    if (!size) return FREE | CLOSED;
    return compareSize(size[limit.dimension], value) > 0 ? CLOSED : FREE;
  };
  return { ...toBan('limit', limit, toBits), limit, tag: limit.tag };
}

function isBoundBy(load: string, { hazmat }: Vehicle | Family): boolean {
  const isTunnel = TUNNEL_CODES.some((code) => code === load);
  return typeof hazmat === 'string' ? !isTunnel || load >= hazmat : hazmat !== false;
}

function bansOfPassage({ access, limits = [], hazmat = {} }: Passage, vehicle: Vehicle | Family): Ban[] {
  const bans = [toBan('access', access[vehicle.type], (value) => BITS[value])];
  for (const limit of limits) if (limit.vehicles?.includes(vehicle.type) !== false) bans.push(limitBan(limit, vehicle));
  for (const [load, rule] of Object.entries(hazmat)) {
    if (!isBoundBy(load, vehicle)) continue;
    const ban = toBan('hazmat', rule, (value) => BITS[value] | (vehicle.size ? 0 : FREE));
    bans.push({ ...ban, tag: load === 'any' ? 'hazmat' : `hazmat:${load}` });
  }
  return bans;
}

export function bansAlong(direction: DirectionFacts, vehicle: Vehicle | Family): Ban[] {
  const flow = toBan('oneway', direction.flows[vehicle.type], (flows) => (flows ? FREE : CLOSED));
  return [flow, ...bansOfPassage(direction, vehicle)];
}

function turnBan({ when, unless = [] }: TurnBan): Ban {
  const timed = [...(when ? [{ value: CLOSED, when }] : []), ...unless.map((when) => ({ value: FREE, when }))];
  return { kind: 'turn', value: when ? FREE : CLOSED, timed };
}

export function bansAtTurn({ passage, bans = [] }: TurnFacts, vehicle: Vehicle | Family): Ban[] {
  const binding = bans.filter(({ vehicles }) => vehicles.includes(vehicle.type)).map(turnBan);
  return passage ? [...binding, ...bansOfPassage(passage, vehicle)] : binding;
}

/** A ban that may or may not hold applies, except to reach a stop. */
function overridden(kind: Ban['kind'], { when }: Timed<number>, truth: Truth, before: number, after: number): number {
  const isForStops = when.circumstances?.includes('local') === true;
  if (truth === 'fails') return before;
  if (truth === 'holds' && !isForStops) return after;
  if (after > before) return isForStops ? before : Math.max(before, LOCAL);
  // Nobody is sent against a one-way street on the chance that it is allowed today.
  const isLifted = truth === 'holds' || (truth === 'holiday' && kind !== 'oneway');
  return isLifted ? Math.min(before, Math.max(after, LOCAL)) : before;
}

export function accessUnder({ kind, value, timed = [] }: Ban, judge: Judge): number {
  let access = value;
  for (const rule of timed) {
    const before = access;
    access = 0;
    for (const truth of judge.truths(rule.when)) {
      access |= combine(before, rule.value, (a, b) => overridden(kind, rule, truth, a, b));
    }
  }
  return access;
}

export function accessUnderAll(bans: Ban[], judge: Judge): number {
  return bans.reduce((access, ban) => combine(access, accessUnder(ban, judge), Math.max), FREE);
}
