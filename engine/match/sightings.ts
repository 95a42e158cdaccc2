// Thins fixes into the model's observations. Steps shorter than the noise tell nothing of the way that was driven.
import { type Position, wrapLongitude } from '../geo.js';
import { metersBetween } from '../map/stretch.js';
import type { Fix } from './fixes.js';

/** A fix within this many times its noise of the middle of the fixes before it joins them. */
const GROUP_NOISES = 2;
/** A spike leaps away and back by at least this far, and this many times the steps around it. */
const SPIKE_METERS = 100;
const SPIKE_STEPS = 4;

/** Consecutive fixes in about one place. */
export interface Sighting {
  fixes: Fix[];
  /** Their mean. */
  position: Position;
  noiseMeters: number;
}

/** It needs no times, so it also finds the outliers that no limit on speed would. */
function isSpike(fixes: readonly Fix[], at: number): boolean {
  if (at < 2 || at >= fixes.length - 2) return false;
  const apart = (a: number, b: number): number => metersBetween(fixes[at + a].position, fixes[at + b].position);
  const leap = Math.min(apart(-1, 0), apart(0, 1));
  return leap > SPIKE_METERS && leap > SPIKE_STEPS * Math.max(apart(-2, -1), apart(-1, 1), apart(1, 2));
}

function join(sighting: Sighting, fix: Fix): void {
  const { latE7, lonE7 } = sighting.position;
  const count = sighting.fixes.push(fix);
  sighting.position = {
    latE7: latE7 + (fix.position.latE7 - latE7) / count,
    lonE7: wrapLongitude(lonE7 + wrapLongitude(fix.position.lonE7 - lonE7) / count),
  };
  // A receiver's errors drift slowly, so their mean is taken to be no better than the best of them.
  sighting.noiseMeters = Math.min(sighting.noiseMeters, fix.noiseMeters);
}

export function sightingsOf(fixes: readonly Fix[]): Sighting[] {
  const sightings: Sighting[] = [];
  fixes.forEach((fix, at) => {
    if (isSpike(fixes, at)) return;
    const { position, noiseMeters } = fix;
    // The first and last stay alone, or the match would be cut short.
    const last = at > 1 && at < fixes.length - 1 ? sightings.at(-1) : undefined;
    const isNear =
      last && metersBetween(last.position, position) < GROUP_NOISES * Math.min(noiseMeters, last.noiseMeters);
    if (isNear) join(last, fix);
    else sightings.push({ fixes: [fix], position, noiseMeters });
  });
  return sightings;
}
