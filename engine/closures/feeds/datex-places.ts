// Reads where a DATEX II record applies, and to which direction, carriageway and lanes.
import { bearingDegrees, E7 } from '../../geo.js';
import { inIndexOrder, type Shape, shapeOf } from './datex-coordinates.js';
import { lineThrough, type Place } from './places.js';
import { numberOf } from './values.js';
import { childOf, childrenOf, type Element, findAll, textIn, textsIn } from './xml.js';

const DIRECTIONS = [
  'directionRelativeOnLinearSection',
  'directionBoundOnLinearSection',
  'directionOnLinearSection',
  'directionRelativeAtPoint',
  'directionBoundAtPoint',
  'directionAtPoint',
  'alertCDirectionCoded',
  'alertCAffectedDirection',
  'tpegDirection',
];
const BOTH_WAYS = ['both', 'bothWays', 'allDirections'];
const COMPASS = ['north', 'northEast', 'east', 'southEast', 'south', 'southWest', 'west', 'northWest'].map(
  (name) => `${name}Bound`,
);
/** A road signed northbound may well run east for a while, but hardly south. */
const LEAST_DEGREES_AGAINST = 120;
const BESIDE_MAIN_ROAD = /slipRoad|feederRoad|serviceRoad|(connecting|parallel|opposite)Carriageway|cycleTrack|foot/i;
const SHOULDERS = ['hardShoulder', 'emergencyLane'];

export interface Reach {
  /** Where no direction is stated. */
  isTwoWay: boolean;
  /** Traffic has been moved onto the hard shoulder, so a limit there binds it. */
  bindsOnShoulder: boolean;
}

function leavesLaneFree(record: Element, location: Element, { bindsOnShoulder }: Reach): boolean {
  const description = childOf(location, 'supplementaryPositionalDescription');
  const named = findAll(description, 'lane').map(
    (lane) => lane.text || (textIn(lane, 'laneUsage', 'laneNumber') ?? ''),
  );
  if (named.length === 0 || named.includes('allLanesCompleteCarriageway')) return false;
  const driven = new Set(named.filter((lane) => !SHOULDERS.includes(lane)));
  if (driven.size === 0) return !bindsOnShoulder;
  const impact = childOf(record, 'impact');
  const total = textIn(description, 'originalNumberOfLanes') ?? textIn(impact, 'originalNumberOfLanes');
  return textIn(impact, 'numberOfOperationalLanes') !== '0' && !(driven.size >= Number(total));
}

function isBesideMainRoad(location: Element): boolean {
  const carriageways = textsIn(location, 'carriageway');
  return carriageways.length > 0 && carriageways.every((name) => BESIDE_MAIN_ROAD.test(name));
}

function runsAgainst(positions: number[][], heading: number): boolean {
  const [[lonA, latA], [lonB, latB]] = [positions[0], positions[positions.length - 1]];
  const bearing = bearingDegrees(latA * E7, lonA * E7, latB * E7, lonB * E7);
  return Math.cos(((bearing - heading) * Math.PI) / 180) < Math.cos((LEAST_DEGREES_AGAINST * Math.PI) / 180);
}

function directed({ positions }: Shape, location: Element, stated: string[], reach: Reach): Place {
  const known = stated.filter((name) => name !== 'unknown');
  const headings = [...new Set(known)]
    .filter((name) => COMPASS.includes(name))
    .map((name) => COMPASS.indexOf(name) * 45);
  const saysBoth = headings.length > 1 || known.some((name) => BOTH_WAYS.includes(name));
  const place = lineThrough(positions, 'both');
  if (saysBoth) return place;
  if (place.point) {
    const bearing = textIn(childOf(location, 'pointByCoordinates'), 'bearing');
    return { ...place, heading: bearing === undefined ? headings.at(0) : numberOf('bearing', bearing) };
  }
  if (known.length === 0 && reach.isTwoWay && !isBesideMainRoad(location)) return place;
  return { ...place, direction: headings.length > 0 && runsAgainst(positions, headings[0]) ? 'backward' : 'forward' };
}

/** The parts of a group or an itinerary that have coordinates. */
function partsOf(reference: Element): { location: Element; shape: Shape }[] {
  const stages = inIndexOrder(findAll(reference, 'locationContainedInItinerary')).flatMap((stage) =>
    childrenOf(stage, 'location'),
  );
  const members = [...findAll(reference, 'locationContainedInGroup'), ...stages];
  const parts = (members.length > 0 ? members : [reference])
    .map((location) => ({ location, shape: shapeOf(location) }))
    .filter(({ shape }) => shape.positions.length > 0);
  if (stages.length === 0 || parts.length < 2) return parts;
  // An itinerary's points mark the ends of its lines or, if it has none, the course of one.
  const lines = parts.filter(({ shape }) => shape.positions.length > 1);
  const course = { positions: parts.flatMap(({ shape }) => shape.positions), isTraced: false };
  return lines.length > 0 ? lines : [{ location: parts[0].location, shape: course }];
}

/** Each is a place, or the reason why that part of the record is left open. */
export function placesOf(record: Element, reach: Reach): (Place | string)[] {
  const reference = childOf(record, 'groupOfLocations', 'locationReference');
  const parts = reference ? partsOf(reference) : [];
  if (parts.length === 0) return ['Its location has no coordinates. ALERT-C codes and other references are not read.'];
  // An itinerary often has its line in one location and its direction in another.
  const ofItinerary = childOf(reference, 'locationContainedInItinerary') ? textsIn(reference, ...DIRECTIONS) : [];
  const ofRecord = textsIn(record, 'applicableForTrafficDirection');
  return parts.map(({ location, shape }) => {
    if (leavesLaneFree(record, location, reach)) return 'It applies to some lanes only, and the others stay open.';
    if (isBesideMainRoad(location) && !shape.isTraced) {
      return 'It applies to a slip road or a side carriageway, and its coordinates do not tell that from the main road.';
    }
    const stated = [ofRecord, textsIn(location, ...DIRECTIONS), ofItinerary].find((names) => names.length > 0) ?? [];
    return directed(shape, location, stated, reach);
  });
}
