// Finds the maneuvers along one leg.
import type { Label } from '../map/facts.js';
import { NONE, roadOf } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import { classify, type ManeuverType, type Modifier, modifierOf } from './classify.js';
import type { Part } from './course.js';
import { type Branch, type Crossing, isMinor, isSameRoad, opposite } from './crossing.js';

export interface Maneuver {
  type: ManeuverType;
  modifier?: Modifier;
  /** The part at whose start it is made. For an arrival, one past the last. */
  at: number;
  /** The part that it leads onto, which comes later for a roundabout, or a turn in several stages. */
  onto: number;
  /** Which exit of a roundabout to take. */
  exit?: number;
  bearingBefore: number;
  bearingAfter: number;
}

const hasSign = ({ name, ref }: Label): boolean => Boolean(name ?? ref);

/**
 * The driver counts the streets that leave the ring, and not driveways or roads that only come in. Where the vehicle
 * enters, it passes only those between it and the ring.
 */
function passesExit({ back, taken, others }: Crossing): boolean {
  const isPassed = ({ degrees }: Branch): boolean =>
    back.facts.roundabout ?? degrees < taken.degrees === taken.facts.drivesOnLeft;
  return others.some((other) => other.mayEnter && !other.facts.roundabout && !isMinor(other) && isPassed(other));
}

/** All but the departure and the arrival. */
export function maneuversAlong(map: RoadMap, parts: Part[], crossings: (Crossing | undefined)[]): Maneuver[] {
  const labelAt = (at: number): Label => map.labelOf(roadOf(parts[at].edge));
  const maneuvers: Maneuver[] = [];
  /** The road that the driver last heard of. */
  let known = parts.length > 0 ? labelAt(0) : {};
  let ring: Maneuver | undefined;
  let exitsPassed = 0;

  crossings.forEach((crossing, at) => {
    if (!crossing) return;
    const { back, taken } = crossing;
    const label = labelAt(at);
    const add = (type: ManeuverType, modifier = modifierOf(taken.degrees)): Maneuver => {
      const maneuver = {
        type,
        modifier,
        at,
        onto: at,
        bearingBefore: opposite(back.bearing),
        bearingAfter: taken.bearing,
      };
      maneuvers.push(maneuver);
      known = label;
      return maneuver;
    };

    if ((back.facts.class === 'ferry') !== (taken.facts.class === 'ferry')) add('notification');
    else if (taken.facts.class === 'ferry' && crossing.others.length === 0) return;
    else if (taken.facts.roundabout && back.facts.roundabout) exitsPassed += Number(passesExit(crossing));
    else if (taken.facts.roundabout) {
      const hasOwnName = label.name !== undefined && label.name !== known.name;
      [ring, exitsPassed] = [add(hasOwnName ? 'rotary' : 'roundabout'), Number(passesExit(crossing))];
    } else if (back.facts.roundabout) {
      if (ring) {
        Object.assign(ring, { onto: at, exit: exitsPassed + 1 });
        if (labelAt(ring.at).name === label.name) ring.type = 'roundabout';
      }
      add(ring?.type === 'rotary' ? 'exit rotary' : 'exit roundabout');
      ring = undefined;
    } else {
      const move = classify(map, crossing);
      if (move) add(move.type, move.modifier);
      else if (
        label !== known &&
        hasSign(label) &&
        !isSameRoad(known, label) &&
        map.graph.bearingOf(taken.edge) !== NONE
      )
        add('new name');
    }
  });
  return maneuvers;
}
