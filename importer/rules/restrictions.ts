import { type Condition, type TurnBan, VEHICLE_TYPES, type VehicleType } from '../../engine/map/facts.js';
import type { TagFilter, Tags } from '../read/osm.js';
import { readCondition } from './conditions.js';
import { keyChain, readRule, vehiclesOf } from './key-chain.js';
import { items } from './values.js';

export type Maneuver = 'left_turn' | 'right_turn' | 'straight_on' | 'u_turn' | 'entry' | 'exit';

export interface TurnRule {
  /** The maneuver is the only one allowed, rather than forbidden. */
  only: boolean;
  maneuver: Maneuver;
  /** Whom it binds, and when. */
  ban: TurnBan;
}

const RESTRICTION = /^(no|only)_(left_turn|right_turn|straight_on|u_turn|entry|exit)$/;
const LIFTED = 'none';

/** A ban on motorcars binds trucks too, but an exception for them is not one for trucks. */
function isExcepted(vehicle: VehicleType, mode: string): boolean {
  return vehiclesOf(mode).includes(vehicle) && !(mode === 'motorcar' && vehicle === 'truck');
}

export const RESTRICTION_FILTER: TagFilter = {
  selects: (key) => key.startsWith('restriction'),
  keeps: (key) => /^(restriction|(type|except|day_on|day_off|hour_on|hour_off)$)/.test(key),
};

function readValue(text: string): string | undefined {
  // Of a list such as `no_left_turn;no_u_turn`, one will do: the members say which turn is meant.
  return items(text).find((value) => value === LIFTED || RESTRICTION.test(value));
}

/** The old way to give a restriction's hours, with `day_on=Monday` and `hour_on=07:00` or `7`. */
function legacyHours(tags: Tags): Condition | undefined {
  const [dayOn, dayOff] = ['day_on', 'day_off'].map((key) => tags.get(key)?.slice(0, 2));
  const [hoursOn, hoursOff] = ['hour_on', 'hour_off'].map((key) =>
    items(tags.get(key)).map((hour) => hour.replace(/^\d\d?$/, '$&:00')),
  );
  const hours = hoursOn.map((hour, index) => `${hour}-${hoursOff[index] ?? ''}`);
  const text = `${dayOn ? `${dayOn}-${dayOff ?? dayOn}` : ''} ${hours.join(',')}`.trim();
  return text ? readCondition(text) : undefined;
}

/** The relation's rules for the vehicles that Milepost routes. */
export function readRestriction(tags: Tags): TurnRule[] {
  // `type=restriction:hgv` is the old spelling of `restriction:hgv`.
  const type = tags.get('type') ?? '';
  const spelled = new Map([...tags].map(([key, value]) => [key === 'restriction' ? type : key, value]));
  const excepted = items(tags.get('except')?.replaceAll(',', ';'));
  const rules = new Map<string, TurnRule>();

  const add = (vehicle: VehicleType, value: string, when: Condition | undefined, unless: Condition[]): void => {
    const match = RESTRICTION.exec(value);
    if (!match) return;
    const key = JSON.stringify([value, when, unless]);
    const ban: TurnBan = { vehicles: [], when, unless: unless.length > 0 ? unless : undefined };
    const rule = rules.get(key) ?? { only: match[1] === 'only', maneuver: match[2] as Maneuver, ban };
    rule.ban.vehicles.push(vehicle);
    rules.set(key, rule);
  };

  for (const vehicle of VEHICLE_TYPES) {
    if (excepted.some((mode) => isExcepted(vehicle, mode))) continue;
    const { value, timed = [] } = readRule(spelled, keyChain('restriction', vehicle), LIFTED, readValue);
    const overriding = timed.filter((rule) => rule.value !== value);
    add(
      vehicle,
      value,
      legacyHours(tags),
      overriding.map(({ when }) => when),
    );
    for (const rule of overriding) add(vehicle, rule.value, rule.when, []);
  }
  return [...rules.values()];
}
