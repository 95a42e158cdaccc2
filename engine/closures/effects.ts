import { MS_PER_METER_AT_1_KMH } from '../cost/speed.js';
import { compareSize, type Family, type Vehicle } from '../cost/vehicle.js';
import type { Dimension, VehicleType } from '../map/facts.js';
import type { Edge } from '../map/ids.js';
import { reversed, type Stretch } from '../map/stretch.js';
import { mapSized } from '../memory.js';
import type { Cause } from '../queries/responses.js';
import { remember } from '../remember.js';
import { Timetable } from '../timetable.js';
import { isTwoWay } from './locate.js';
import type { ClosureRecord } from './record.js';

/** What a closure, or an area to avoid, does while it is in force. It can only raise costs. */
export interface Effect {
  cause: Cause;
  timetable: Timetable;
  stretches: Stretch[];
  /** Undefined if it binds all. */
  types: VehicleType[] | undefined;
  /** If there are any, it binds only a vehicle that is over one of them. */
  limits: [Dimension, number][];
  shuts: boolean;
  isLocalOnly: boolean;
  /** From a speed cap; 0 without one. */
  leastMsPerMeter: number;
}

export interface AffectedStretch extends Stretch {
  effect: Effect;
}

export type EffectsByEdge = Map<Edge, AffectedStretch[]>;

const ALWAYS = new Timetable('UTC');

export function shutting(cause: Cause, stretches: Stretch[]): Effect {
  const unrestricted = { types: undefined, limits: [], shuts: true, isLocalOnly: false, leastMsPerMeter: 0 };
  return { cause, timetable: ALWAYS, stretches, ...unrestricted };
}

export const bothWays = (stretches: Stretch[]): Stretch[] => stretches.flatMap((one) => [one, reversed(one)]);

/** A closure may shut out large vehicles, and also restrict the rest. */
export function effectsOf({ id, terms }: ClosureRecord, located: Stretch[], timetable: Timetable): Effect[] {
  const { reason, vehicles: types, speedKmh, localAccess = false } = terms;
  const sizes = { height: terms.maxHeight, width: terms.maxWidth, weight: terms.maxWeight };
  const limits = Object.entries(sizes).filter(([, value]) => value !== undefined) as Effect['limits'];
  const stretches = isTwoWay(terms) ? bothWays(located) : located;
  const shut = { ...shutting({ kind: 'closure', id, reason }, stretches), timetable, types };
  if (!speedKmh && !localAccess) return [{ ...shut, limits }];
  const leastMsPerMeter = speedKmh ? MS_PER_METER_AT_1_KMH / speedKmh : 0;
  const restricted = { ...shut, shuts: false, isLocalOnly: localAccess, leastMsPerMeter };
  return limits.length > 0 ? [{ ...shut, limits }, restricted] : [restricted];
}

/** For a family, whether it binds all of it. */
export function binds({ types, limits }: Effect, { type, size }: Vehicle | Family): boolean {
  if (types?.includes(type) === false) return false;
  return limits.length === 0 || limits.some(([dimension, most]) => size && compareSize(size[dimension], most) > 0);
}

export function addByEdge(byEdge: EffectsByEdge, effect: Effect): EffectsByEdge {
  for (const { edge, from, to } of effect.stretches) remember(byEdge, edge, () => []).push({ edge, from, to, effect });
  return byEdge;
}

export interface EffectListener {
  added(effect: Effect): void;
  removed(effect: Effect): void;
}

/** The effects of all closures, by edge. */
export class Effects {
  readonly all = new Set<Effect>();
  readonly listeners = new Set<EffectListener>();
  /** 1 for an edge that some effect covers, so that searches pass the others at the cost of one byte. */
  readonly isAffected: Uint8Array;
  private readonly byEdge: EffectsByEdge = new Map();
  private timedCount = 0;

  constructor(edgeCount: number) {
    this.isAffected = mapSized(Uint8Array, edgeCount);
  }

  get areTimed(): boolean {
    return this.timedCount > 0;
  }

  on(edge: Edge): readonly AffectedStretch[] {
    return this.byEdge.get(edge) ?? [];
  }

  add(effect: Effect): void {
    this.all.add(effect);
    if (!effect.timetable.isAlways) this.timedCount++;
    addByEdge(this.byEdge, effect);
    for (const { edge } of effect.stretches) this.isAffected[edge] = 1;
    for (const listener of this.listeners) listener.added(effect);
  }

  remove(effect: Effect): void {
    this.all.delete(effect);
    if (!effect.timetable.isAlways) this.timedCount--;
    for (const { edge } of effect.stretches) {
      const others = this.on(edge).filter((stretch) => stretch.effect !== effect);
      if (others.length > 0) this.byEdge.set(edge, others);
      else this.byEdge.delete(edge);
      this.isAffected[edge] = others.length > 0 ? 1 : 0;
    }
    for (const listener of this.listeners) listener.removed(effect);
  }
}
