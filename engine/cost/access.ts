import type { Access, DirectionFacts, Limit, Passage } from '../map/facts.js';
import type { Vehicle } from './vehicle.js';

/** Absorbs the rounding in a conversion from feet or pounds, so a vehicle exactly at a limit passes. */
const CONVERSION_ERROR = 1e-9;

export function accessUnderLimit(limit: Limit, { type, size }: Vehicle): Access {
  if (limit.value === 'none' || limit.vehicles?.includes(type) === false) return 'yes';
  if (limit.value === 'unknown') return type === 'truck' ? 'local' : 'yes';
  if (size[limit.dimension] <= limit.value + CONVERSION_ERROR) return 'yes';
  const liftedForStops = limit.timed?.some(
    ({ value, when }) => value === 'none' && when.circumstances?.includes('local') && !when.periods && !when.unread,
  );
  return liftedForStops ? 'local' : 'no';
}

export function accessThrough(passage: Passage, vehicle: Vehicle): Access {
  const verdicts = (passage.limits ?? []).map((limit) => accessUnderLimit(limit, vehicle));
  verdicts.push(passage.access[vehicle.type].value);
  if (verdicts.includes('no')) return 'no';
  return verdicts.includes('local') ? 'local' : 'yes';
}

export function accessAlong(direction: DirectionFacts, vehicle: Vehicle): Access {
  return direction.flows[vehicle.type].value ? accessThrough(direction, vehicle) : 'no';
}
