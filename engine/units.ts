export const UNITS = ['km', 'mi'] as const;
export type Units = (typeof UNITS)[number];

export const METERS_PER_MILE = 1609.344;

/** Rounded to the metre: three decimals of a kilometre, four of a mile. */
export function inUnits(meters: number, units: Units): number {
  return units === 'km' ? Math.round(meters) / 1000 : Math.round((meters / METERS_PER_MILE) * 1e4) / 1e4;
}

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
