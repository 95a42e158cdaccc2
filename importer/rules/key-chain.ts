import { type ByVehicle, type Rule, VEHICLE_TYPES, type VehicleType } from '../../engine/map/facts.js';
import type { Tags } from '../read/osm.js';
import { remember } from '../../engine/remember.js';
import { readConditional } from './conditions.js';

export type Direction = 'forward' | 'backward';

/** OSM's transport modes that each vehicle belongs to, from general to specific. On signs, `motorcar` covers lorries too. */
const MODES: Record<VehicleType, string[]> = {
  car: ['vehicle', 'motor_vehicle', 'motorcar'],
  van: ['vehicle', 'motor_vehicle', 'motorcar', 'goods'],
  truck: ['vehicle', 'motor_vehicle', 'motorcar', 'hgv'],
};

/** Matches what may follow a key in a chain. */
export const KEY_SUFFIXES = '(:(vehicle|motor_vehicle|motorcar|goods|hgv))?(:forward|:backward)?(:conditional)?';

export function vehiclesOf(mode: string): VehicleType[] {
  return VEHICLE_TYPES.filter((vehicle) => MODES[vehicle].includes(mode));
}

/** Keys from general to specific, each beside its `:conditional` form. */
type KeyChain = readonly (readonly [string, string])[];

const chains = new Map<string, KeyChain>();

/** `maxspeed`, `maxspeed:forward`, `maxspeed:vehicle` and so on. The modes of `access` are keys by themselves. */
export function keyChain(key: string, vehicle: VehicleType | undefined, direction?: Direction): KeyChain {
  return remember(chains, `${key} ${vehicle ?? ''} ${direction ?? ''}`, () =>
    [key, ...(vehicle ? MODES[vehicle] : []).map((mode) => (key === 'access' ? mode : `${key}:${mode}`))]
      .flatMap((plain) => (direction ? [plain, `${plain}:${direction}`] : plain))
      .map((plain) => [plain, `${plain}:conditional`]),
  );
}

/** A plain value replaces all before it in the chain, their conditional values included. */
export function readRule<Value>(
  tags: Tags,
  chain: KeyChain,
  implied: Value,
  readValue: (text: string) => Value | undefined,
): Rule<Value> {
  let rule: Rule<Value> = { value: implied };
  for (const keys of chain) {
    const text = tags.get(keys[0]);
    const value = text === undefined ? undefined : readValue(text);
    if (value !== undefined) rule = { value };
    const conditional = tags.get(keys[1]);
    const timed = conditional === undefined ? undefined : readConditional(conditional, readValue);
    if (timed?.length) rule.timed = [...(rule.timed ?? []), ...timed];
  }
  return rule;
}

export function byVehicle<Value>(read: (vehicle: VehicleType) => Rule<Value>): ByVehicle<Value> {
  return { car: read('car'), van: read('van'), truck: read('truck') };
}
