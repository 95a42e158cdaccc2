import type { TurnFacts, VehicleType } from '../map/facts.js';

const KERB_SIDE_TURN_MS = 3500;
const CROSSING_TURN_MS = 6000;
const U_TURN_MS = 40_000;
/** From this angle, a turn becomes a U-turn in all but name, as round the tip of a central reservation. */
const HAIRPIN_DEGREES = 140;
const HAIRPIN_MS = 25_000;
const SIGNAL_MS = 3000;
const GATE_MS = 20_000;
/** A truck would rather drive this much longer than turn round. */
const TRUCK_U_TURN_DISLIKE_MS = 300_000;

const isUTurn = ({ kind }: TurnFacts): boolean => kind === 'u_turn' || kind === 'u_turn_if_stuck';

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
export function fixedDelayMs(turn: TurnFacts): number {
  return (isUTurn(turn) ? U_TURN_MS : 0) + (turn.signal ? SIGNAL_MS : 0) + (turn.gate ? GATE_MS : 0);
}

/** In the cost, and not in the duration. */
export function uTurnDislikeMs(turn: TurnFacts, type: VehicleType): number {
  return type === 'truck' && isUTurn(turn) ? TRUCK_U_TURN_DISLIKE_MS : 0;
}
