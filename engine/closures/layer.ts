import type { RoadMap } from '../map/road-map.js';
import type { Timetable } from '../timetable.js';
import { type Effect, Effects, effectsOf } from './effects.js';
import type { Location } from './locate.js';
import { type ClosureRecord, relocate } from './record.js';

export interface Entry {
  record: ClosureRecord;
  timetable: Timetable;
}

interface Laid {
  record: ClosureRecord;
  location: Location;
  effects: Effect[];
}

/** The closures as they lie on one map. */
export class ClosureLayer {
  readonly effects: Effects;
  private readonly laid = new Map<string, Laid>();

  constructor(readonly map: RoadMap) {
    this.effects = new Effects(map.graph.roads.edgeTail.length);
  }

  /** Also of a closure as it once was. */
  locationOf(record: ClosureRecord): Location {
    const laid = this.laid.get(record.id);
    return laid?.record === record ? laid.location : relocate(this.map, record);
  }

  lay({ record, timetable }: Entry): void {
    const location = this.locationOf(record);
    this.lift(record.id);
    const effects = location.match === 'none' ? [] : effectsOf(record, location.stretches, timetable);
    for (const effect of effects) this.effects.add(effect);
    this.laid.set(record.id, { record, location, effects });
  }

  lift(id: string): void {
    for (const effect of this.laid.get(id)?.effects ?? []) this.effects.remove(effect);
    this.laid.delete(id);
  }
}
