// Compares our directions with OSRM's, on the trips for which both take the same roads.
import { fromCoordinates, metersBetween } from '../engine/map/stretch.js';

export interface OsrmStep {
  name: string;
  distance: number;
  maneuver: { type: string; modifier?: string; exit?: number; location: number[] };
}

export interface OsrmRoute {
  legs: { steps: OsrmStep[]; annotation: { nodes: number[] } }[];
}

export interface Comparison {
  own: OsrmStep | undefined;
  peer: OsrmStep | undefined;
  agrees: boolean;
}

/** The engines may place one turn at either end of a junction or a slip road. */
const SAME_PLACE_METERS = 50;
const ROUNDABOUTS = ['roundabout', 'rotary', 'roundabout turn'];
const NO_TURNS = ['depart', 'arrive', 'exit roundabout', 'exit rotary'];

const isRoundabout = ({ maneuver }: OsrmStep): boolean => ROUNDABOUTS.includes(maneuver.type);
const sideOf = ({ maneuver }: OsrmStep): string => maneuver.modifier?.split(' ').at(-1) ?? '';

/** A roundabout, or a turn that is more than slight. A change of name is none, however the road bends. */
function isReal(step: OsrmStep): boolean {
  const { type, modifier = '' } = step.maneuver;
  return isRoundabout(step) || (type !== 'new name' && type !== 'notification' && !/straight|slight/.test(modifier));
}

function agree(a: OsrmStep, b: OsrmStep): boolean {
  if (isRoundabout(a) || isRoundabout(b))
    return isRoundabout(a) === isRoundabout(b) && a.maneuver.exit === b.maneuver.exit;
  return sideOf(a) === sideOf(b);
}

const metersApart = (a: OsrmStep, b: OsrmStep): number =>
  metersBetween(fromCoordinates(a.maneuver.location), fromCoordinates(b.maneuver.location));

/** One entry for each real turn of either side. Empty if they take different roads. */
export function compareTurns(own: OsrmRoute, peer: OsrmRoute): Comparison[] {
  const [ownNodes, peerNodes] = [own, peer].map(({ legs }) => legs[0].annotation.nodes.slice(1, -1).join());
  if (ownNodes !== peerNodes) return [];
  const [ours, theirs] = [own, peer].map(({ legs }) =>
    legs[0].steps.filter(({ maneuver }) => !NO_TURNS.includes(maneuver.type)),
  );
  const takeMatch = (step: OsrmStep, others: OsrmStep[]): [OsrmStep | undefined, boolean] => {
    const near = others.filter((other) => metersApart(step, other) <= SAME_PLACE_METERS);
    near.sort((a, b) => metersApart(step, a) - metersApart(step, b));
    const match = near.find((other) => agree(step, other));
    if (match) others.splice(others.indexOf(match), 1);
    return [match ?? near.at(0), match !== undefined];
  };
  const comparisons = theirs.filter(isReal).map((step): Comparison => {
    const [match, agrees] = takeMatch(step, ours);
    return { own: match, peer: step, agrees };
  });
  const slight = theirs.filter((step) => !isReal(step));
  for (const step of ours.filter((one) => isReal(one) && !comparisons.some((other) => other.own === one))) {
    const [match, agrees] = takeMatch(step, slight);
    comparisons.push({ own: step, peer: match, agrees });
  }
  return comparisons;
}
