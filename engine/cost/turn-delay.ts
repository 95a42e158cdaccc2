import type { TurnFacts } from '../map/facts.js';

const KERB_SIDE_TURN_MS = 3500;
const CROSSING_TURN_MS = 6000;
const U_TURN_MS = 40_000;
/** From this angle, a turn becomes a U-turn in all but name, as round the tip of a central reservation. */
const HAIRPIN_DEGREES = 140;
const HAIRPIN_MS = 25_000;
const SIGNAL_MS = 3000;
const GATE_MS = 20_000;

/** The delay for changing course at a junction. Right is positive. */
export function angleDelayMs(degrees: number, drivesOnLeft: boolean): number {
  const crossesTraffic = drivesOnLeft ? degrees > 0 : degrees < 0;
  const rightAngles = Math.abs(degrees) / 90;
  // A bend costs little, a right angle costs the figure above, and a sharper one not quite twice that.
  const severity = (2 * rightAngles ** 3) / (1 + rightAngles ** 3);
  const hairpin = Math.max(0, Math.abs(degrees) - HAIRPIN_DEGREES) / (180 - HAIRPIN_DEGREES);
  return Math.ceil(severity * (crossesTraffic ? CROSSING_TURN_MS : KERB_SIDE_TURN_MS) + hairpin * HAIRPIN_MS);
}

/** The delay that does not depend on the angle. */
export function fixedDelayMs({ kind, signal, gate }: TurnFacts): number {
  const isUTurn = kind === 'u_turn' || kind === 'u_turn_if_stuck';
  return (isUTurn ? U_TURN_MS : 0) + (signal ? SIGNAL_MS : 0) + (gate ? GATE_MS : 0);
}
