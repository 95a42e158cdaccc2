import type { ByVehicle, Rule, VehicleType } from '../../engine/map/facts.js';
import type { Tags } from '../read/osm.js';
import { readConditional } from './conditions.js';

export type Direction = 'forward' | 'backward';

/** OSM's transport modes that each vehicle belongs to, from general to specific. On signs, `motorcar` covers lorries too. */
const MODES: Record<VehicleType, string[]> = {
  car: ['vehicle', 'motor_vehicle', 'motorcar'],
  van: ['vehicle', 'motor_vehicle', 'motorcar', 'goods'],
  truck: ['vehicle', 'motor_vehicle', 'motorcar', 'hgv'],
};

/** Matches what may follow a key that `keysFor` and `readRule` extend. */
export const KEY_SUFFIXES = '(:(vehicle|motor_vehicle|motorcar|goods|hgv))?(:forward|:backward)?(:conditional)?';

export function modesOf(vehicle: VehicleType): readonly string[] {
  return MODES[vehicle];
}

/** `maxspeed`, then `maxspeed:vehicle` and so on, for one vehicle. */
export function keysFor(key: string, vehicle: VehicleType): string[] {
  return [key, ...MODES[vehicle].map((mode) => `${key}:${mode}`)];
}

export function withDirection(keys: readonly string[], direction: Direction | undefined): string[] {
  return keys.flatMap((key) => (direction ? [key, `${key}:${direction}`] : key));
}

/** Reads keys from general to specific. A plain value replaces all before it, their conditional values included. */
export function readRule<Value>(
  tags: Tags,
  keys: readonly string[],
  implied: Value,
  readValue: (text: string) => Value | undefined,
): Rule<Value> {
  let rule: Rule<Value> = { value: implied };
  for (const key of keys) {
    const text = tags.get(key);
    const value = text === undefined ? undefined : readValue(text);
    if (value !== undefined) rule = { value };
    const timed = readConditional(tags.get(`${key}:conditional`), readValue);
    if (timed.length > 0) rule.timed = [...(rule.timed ?? []), ...timed];
  }
  return rule;
}

export function byVehicle<Value>(read: (vehicle: VehicleType) => Rule<Value>): ByVehicle<Value> {
  return { car: read('car'), van: read('van'), truck: read('truck') };
}
