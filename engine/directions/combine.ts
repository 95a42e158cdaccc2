// A map draws one turn across a dual carriageway, or along a slip road, as several. A driver makes one.
import { roadOf } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import { type ManeuverType, modifierOf, SLIGHT_DEGREES } from './classify.js';
import { type Part, totalsOf } from './course.js';
import { degreesBetween, isSameRoad } from './crossing.js';
import type { Maneuver } from './maneuvers.js';

/** Maneuvers this near each other may be at one junction. */
const JUNCTION_METERS = 30;
/** A crossroads whose two sides do not quite face each other. */
const STAGGER_METERS = 10;
const SLIP_ROAD_METERS = 150;
const U_TURN_DEGREES = 145;

const PLAIN: ManeuverType[] = ['turn', 'continue', 'end of road', 'new name', 'fork'];

const degreesOf = ({ bearingBefore, bearingAfter }: Maneuver): number => degreesBetween(bearingBefore, bearingAfter);
const isSlight = (maneuver: Maneuver): boolean =>
  maneuver.type === 'new name' || Math.abs(degreesOf(maneuver)) <= SLIGHT_DEGREES;

/** What takes the place of two maneuvers, or undefined if both must be told. */
function combined(map: RoadMap, parts: Part[], first: Maneuver, second: Maneuver): Maneuver[] | undefined {
  const between = parts.slice(first.onto, second.at);
  const { meters } = totalsOf(between);
  if (meters > SLIP_ROAD_METERS || first.modifier === 'uturn' || second.modifier === 'uturn') return undefined;
  const isNear = meters < JUNCTION_METERS;
  const [from, onto] = [parts[first.at - 1], parts[second.onto]].map(({ edge }) => map.labelOf(roadOf(edge)));
  const isOnward = isSameRoad(from, onto);
  if (isNear && first.type === 'new name') return second.type === 'new name' && isOnward ? [] : [second];
  if (!PLAIN.includes(first.type) || !PLAIN.includes(second.type)) return undefined;

  const degrees = degreesOf(first) + degreesOf(second);
  const whole = { ...first, onto: second.onto, bearingAfter: second.bearingAfter };
  const isSlipRoad = between.every(({ edge }) => {
    const facts = map.graph.factsOf(roadOf(edge));
    return facts.link && facts.class !== 'motorway' && facts.class !== 'trunk';
  });
  const isSameSide = degreesOf(first) < 0 === degreesOf(second) < 0;
  const sweep = degreesBetween(first.bearingBefore, second.bearingAfter);
  if ((isNear || isSlipRoad) && isOnward && Math.abs(isSlipRoad ? sweep : degrees) > U_TURN_DEGREES)
    return [{ ...whole, type: 'continue', modifier: 'uturn' }];
  const type = isOnward ? 'continue' : first.type === 'end of road' ? first.type : 'turn';
  // A loop that leaves to the right may end up heading left, and is then no turn to the left.
  const keepsSide =
    first.modifier === 'straight' ||
    (first.modifier?.endsWith('left') === sweep < 0 && Math.abs(sweep) < U_TURN_DEGREES);
  if (isSlipRoad && keepsSide && second.type !== 'fork' && (isNear || isSlight(second) || isSameSide))
    return Math.abs(sweep) > SLIGHT_DEGREES ? [{ ...whole, type, modifier: modifierOf(sweep) }] : [whole];
  if (!isNear) return undefined;
  if (second.type === 'new name')
    return [
      Math.abs(sweep) > Math.abs(degreesOf(first)) && first.type !== 'fork'
        ? { ...whole, modifier: modifierOf(sweep) }
        : whole,
    ];
  const isOneTurn = isSameSide
    ? isSlight(first) || isSlight(second)
    : meters < STAGGER_METERS || first.modifier === 'straight';
  if (!isOneTurn || second.type === 'fork') return undefined;
  const modifier = modifierOf(sweep);
  return modifier === 'straight' && isOnward ? [] : [{ ...whole, type, modifier }];
}

export function combine(map: RoadMap, parts: Part[], maneuvers: Maneuver[]): Maneuver[] {
  const told: Maneuver[] = [];
  for (const maneuver of maneuvers) {
    const last = told.at(-1);
    const replacement = last && combined(map, parts, last, maneuver);
    if (replacement) told.splice(-1, 1, ...replacement);
    else told.push(maneuver);
  }
  return told;
}
