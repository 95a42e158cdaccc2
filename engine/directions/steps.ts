// A leg as steps: each a maneuver, and the drive from there to the next.
import { bearingDegrees, toPosition } from '../geo.js';
import type { Label, RoadFacts } from '../map/facts.js';
import { isBackward, reverseOf, roadOf } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import { bearingAt, sideOf } from '../map/stretch.js';
import type { Point } from '../queries/requests.js';
import type { Place } from '../queries/snap.js';
import type { Totals } from '../queries/trip-log.js';
import { combine } from './combine.js';
import { type CourseLeg, type Part, totalsOf } from './course.js';
import { type Crossing, crossingsOf, opposite } from './crossing.js';
import { type Maneuver, maneuversAlong } from './maneuvers.js';

/** A stop nearer to the road's line than this is on neither side. */
const BESIDE_METERS = 3;

export interface Step extends Totals {
  maneuver: Maneuver;
  /** Its first and last positions in the line. */
  start: number;
  end: number;
  /** By part: the junction at its start. */
  crossings: (Crossing | undefined)[];
  parts: Part[];
  facts: RoadFacts;
  /** Of the road that the maneuver leads onto. */
  label: Label;
  /** Of a roundabout that has a name of its own. */
  rotary?: Label;
  /** As signposted, such as "A1, E35: Bologna, Roma". */
  destinations?: string;
  /** The number of a motorway's exit. */
  exits?: string;
}

export interface LegEnd {
  place: Place;
  /** As it was asked for. */
  point: Point | undefined;
}

const listed = (text: string | undefined): string => text?.split(/\s*;\s*/).join(', ') ?? '';

/** A ramp's signs may start some way along it. */
function destinationsOf(map: RoadMap, parts: Part[]): string | undefined {
  for (const { edge } of parts) {
    const { refs, places } = map.labelOf(roadOf(edge)).signs?.[Number(isBackward(edge))] ?? {};
    if (refs ?? places) return [listed(refs), listed(places)].filter(Boolean).join(': ');
    if (!map.graph.factsOf(roadOf(edge)).link) break;
  }
  return undefined;
}

/** The course at a stop, which may lie at either end of the part's edge. */
function bearingAtStop(map: RoadMap, { edge }: Part, place: Place, share: number): number {
  const { graph } = map;
  if (share > 0 && share < 1) return Math.round(bearingAt(edge, place.point, graph.roads) + 360) % 360;
  return share === 0 ? Math.max(graph.bearingOf(edge), 0) : opposite(graph.bearingOf(reverseOf(edge)));
}

function sideAt({ place, point }: LegEnd, bearing: number): Maneuver['modifier'] {
  if (!point || place.offsetMeters < BESIDE_METERS) return undefined;
  const { latE7, lonE7 } = toPosition(point);
  return sideOf(bearing, bearingDegrees(place.position.latE7, place.position.lonE7, latE7, lonE7));
}

export function stepsOf(map: RoadMap, leg: CourseLeg, [from, to]: LegEnd[]): Step[] {
  const { parts } = leg;
  const [first, last] = [parts.at(0), parts.at(-1)];
  const setOff = first ? bearingAtStop(map, first, from.place, first.from) : 0;
  const arriving = last ? bearingAtStop(map, last, to.place, last.to) : 0;
  const crossings = crossingsOf(map, parts, setOff);
  const maneuvers: Maneuver[] = [
    { type: 'depart', modifier: first && sideAt(from, setOff), at: 0, onto: 0, bearingBefore: 0, bearingAfter: setOff },
    ...combine(map, parts, maneuversAlong(map, parts, crossings)),
    {
      type: 'arrive',
      modifier: last && sideAt(to, arriving),
      at: parts.length,
      onto: parts.length - 1,
      bearingBefore: arriving,
      bearingAfter: 0,
    },
  ];
  const roadAt = (index: number): number => (first ? roadOf(parts[index].edge) : to.place.road);

  return maneuvers.map((maneuver, index) => {
    const { type, at, onto } = maneuver;
    const next = maneuvers.at(index + 1)?.at ?? at;
    const own = parts.slice(at, next);
    const { meters, milliseconds } = totalsOf(own);
    const step: Step = {
      maneuver,
      meters,
      milliseconds,
      start: own.at(0)?.start ?? leg.end,
      end: own.at(-1)?.end ?? leg.end,
      crossings: crossings.slice(at, next),
      parts: own,
      facts: map.graph.factsOf(roadAt(onto)),
      label: map.labelOf(roadAt(onto)),
    };
    if (type === 'depart' || type === 'arrive') return step;
    if (type === 'rotary') step.rotary = map.labelOf(roadAt(at));
    if (type !== 'new name' && type !== 'merge')
      step.destinations = destinationsOf(map, parts.slice(onto, Math.max(next, onto + 1)));
    if (type === 'off ramp' || (type === 'fork' && step.facts.link))
      step.exits = step.label.exit ?? map.exitAt(map.graph.roads.edgeTail[parts[at].edge]);
    return step;
  });
}
