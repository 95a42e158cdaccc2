import { metersBetween } from '../map/stretch.js';
import { misfitOf } from './candidates.js';
import type { PlacedFix } from './placing.js';

/** Noise puts a fix up to this many times its size from its road. */
const USUAL_NOISES = 2;
/** Between fixes further apart than this, other roads would mostly fit as well. */
const SURE_STEP_METERS = 500;

/** The share of fixes that lie as near the roads as their noise explains, times the share of the way that fixes vouch for. */
export function confidenceOf(placed: readonly PlacedFix[]): number {
  let [fit, meters, guessed] = [0, 0, 0];
  placed.forEach(({ fix: { noiseMeters }, place }, index) => {
    fit += Math.exp(-misfitOf(Math.max(0, place.offsetMeters - USUAL_NOISES * noiseMeters), noiseMeters));
    const step = index > 0 ? metersBetween(placed[index - 1].place.position, place.position) : 0;
    meters += step;
    guessed += Math.max(0, step - SURE_STEP_METERS);
  });
  const spanned = placed[placed.length - 1].fix.index - placed[0].fix.index + 1;
  return (fit / spanned) * (1 - (guessed / meters || 0));
}
