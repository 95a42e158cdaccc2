export const UNITS = ['km', 'mi'] as const;
export type Units = (typeof UNITS)[number];

export const METERS_PER_MILE = 1609.344;

/** Rounded to the metre: three decimals of a kilometre, four of a mile. */
export function inUnits(meters: number, units: Units): number {
  return inDistanceSteps(meters, units) / DISTANCE_STEPS[units];
}

export const DISTANCE_STEPS = { km: 1000, mi: 10_000 };
export const STEPS_PER_SECOND = 10;

/** `Math.round` has a branch that the processor cannot predict, which shows in a matrix. */
const rounded = (value: number): number => Math.floor(value + 0.5);

export function inDistanceSteps(meters: number, units: Units): number {
  return rounded(units === 'km' ? meters : (meters / METERS_PER_MILE) * DISTANCE_STEPS.mi);
}

export const inDurationSteps = (milliseconds: number): number => rounded(milliseconds / (1000 / STEPS_PER_SECOND));
export const inSeconds = (milliseconds: number): number => inDurationSteps(milliseconds) / STEPS_PER_SECOND;

export function metersIn(distance: number, units: Units): number {
  return distance * (units === 'km' ? 1000 : METERS_PER_MILE);
}

export function distanceText(meters: number, units: Units): string {
  const amount = inUnits(meters, units);
  if (units === 'km' && amount < 1) return `${Math.round(meters)} m`;
  if (units === 'mi' && amount < 0.1) return `${Math.round(amount * 528) * 10} ft`;
  return `${amount.toFixed(amount < 99.95 ? 1 : 0)} ${units}`;
}

export function durationText(seconds: number): string {
  if (seconds < 59.5) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  const hours = `${Math.floor(minutes / 60)} h`;
  return minutes % 60 === 0 ? hours : `${hours} ${minutes % 60} min`;
}
