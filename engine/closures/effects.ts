import { accessUnderLimit } from '../cost/access.js';
import { MS_PER_METER_AT_1_KMH } from '../cost/cost-model.js';
import type { Vehicle } from '../cost/vehicle.js';
import type { Edge } from '../map/ids.js';
import { reversed, type Stretch } from '../map/stretch.js';
import { remember } from '../remember.js';
import { isTwoWay } from './locate.js';
import type { ClosureRecord } from './record.js';
import type { Timetable } from './timetable.js';

/** What a closure does to one vehicle while it is in force. It can only raise costs. */
export interface Effect {
  id: string;
  reason: string | undefined;
  timetable: Timetable;
  stretches: Stretch[];
  shuts: boolean;
  isLocalOnly: boolean;
  /** From a speed cap; 0 without one. */
  leastMsPerMeter: number;
}

export interface AffectedStretch extends Stretch {
  effect: Effect;
}

/** Undefined if the closure leaves this vehicle alone. */
export function effectOn(
  vehicle: Vehicle,
  { id, terms }: ClosureRecord,
  located: Stretch[],
  timetable: Timetable,
): Effect | undefined {
  const { reason, vehicles, speedKmh, localAccess = false } = terms;
  const limits = Object.entries({ height: terms.maxHeight, width: terms.maxWidth, weight: terms.maxWeight }).flatMap(
    ([dimension, value]) =>
      value === undefined ? [] : { dimension: dimension as 'height' | 'width' | 'weight', value, tag: '' },
  );
  const onlyRestricts = limits.length > 0 || speedKmh !== undefined || localAccess;
  const shuts = !onlyRestricts || limits.some((limit) => accessUnderLimit(limit, vehicle) === 'no');
  if ((vehicles && !vehicles.includes(vehicle.type)) || !(shuts || localAccess || speedKmh)) return undefined;
  const stretches = isTwoWay(terms) ? located.flatMap((stretch) => [stretch, reversed(stretch)]) : located;
  return {
    id,
    reason,
    timetable,
    stretches,
    shuts,
    isLocalOnly: localAccess,
    leastMsPerMeter: speedKmh ? MS_PER_METER_AT_1_KMH / speedKmh : 0,
  };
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
  private readonly byEdge = new Map<Edge, AffectedStretch[]>();
  /** The size of `all`, as a plain field for the searches' inner loop. */
  count = 0;
  private timedCount = 0;

  constructor(edgeCount: number) {
    this.isAffected = new Uint8Array(edgeCount);
  }

  get areTimed(): boolean {
    return this.timedCount > 0;
  }

  on(edge: Edge): readonly AffectedStretch[] {
    return this.byEdge.get(edge) ?? [];
  }

  add(effect: Effect): void {
    this.count = this.all.add(effect).size;
    if (!effect.timetable.isAlways) this.timedCount++;
    for (const stretch of effect.stretches) {
      remember(this.byEdge, stretch.edge, () => []).push({ ...stretch, effect });
      this.isAffected[stretch.edge] = 1;
    }
    for (const listener of this.listeners) listener.added(effect);
  }

  remove(effect: Effect): void {
    this.all.delete(effect);
    this.count = this.all.size;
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
