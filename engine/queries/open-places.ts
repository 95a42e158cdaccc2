// Where a stop may go when it lies on a closed stretch.
import type { LiveCosts } from '../cost/live-costs.js';
import { toPosition } from '../geo.js';
import { type Edge, NONE, type Road } from '../map/ids.js';
import type { Projection } from '../map/road-index.js';
import { alongEdge, edgesOf, metersBetween, projectionAt, reversed, type Stretch } from '../map/stretch.js';
import { exitsFrom } from './calls.js';
import { distinct, obstaclesOn } from './obstacles.js';
import type { Query } from './query.js';
import type { Point } from './requests.js';
import type { Cause } from './responses.js';
import { MAX_SNAP_METERS, type Place } from './snap.js';

const MOST_PLACES = 12;
/** Places on one road that are closer than one of these are one place. */
const SHARE_STEPS = 1e6;
const FIRST_RADIUS_METERS = 125;
/** The share of a road, each side of a place, that must be open for a vehicle to get there. */
const ELBOW_ROOM = 1e-6;

function approachesTo({ graph, base }: LiveCosts, place: Place): Stretch[] {
  const approaches: Stretch[] = [];
  for (const exit of exitsFrom(graph, place)) {
    const at = place.junction === NONE ? alongEdge(exit, place.share) : 0;
    const out = { edge: exit, from: at, to: at + ELBOW_ROOM };
    approaches.push(out, reversed(out));
  }
  return approaches.filter(({ edge }) => base.isOpen(edge));
}

function allCausesAround(query: Query, place: Place, elapsed: number): Cause[] {
  if (!isShut(query.costs, place, elapsed)) return [];
  const obstacles = approachesTo(query.costs, place).flatMap((stretch) => obstaclesOn(query, stretch, NONE, elapsed));
  return distinct(obstacles.map(({ cause }) => cause));
}

/** The closures and timed rules that shut every way to and from a place. Empty if any is open, or is to be avoided. */
export function causesAround(query: Query, place: Place, elapsed: number): Cause[] {
  const causes = allCausesAround(query, place, elapsed);
  return causes.some(({ kind }) => kind === 'avoid') ? [] : causes;
}

export const areasAround = (query: Query, place: Place): Cause[] =>
  allCausesAround(query, place, 0).filter(({ kind }) => kind === 'avoid');

function isShut(costs: LiveCosts, place: Place, elapsed: number): boolean {
  // Most places are far from any closure, and this tells so at once.
  if (
    place.junction === NONE &&
    edgesOf(place.road).some((edge) => costs.base.isOpen(edge) && !costs.shuts(edge, 0, 1))
  )
    return false;
  return approachesTo(costs, place).every(({ edge, from, to }) => costs.shuts(edge, from, to, elapsed));
}

/** Whether it makes no difference when in a part of the trip the vehicle gets to a place: it is never shut, or shut throughout. */
export function isSettled(costs: LiveCosts, place: Place, elapsed: number, until: number): boolean {
  const approaches = approachesTo(costs, place);
  return (
    approaches.some(({ edge, from, to }) => !costs.shuts(edge, from, to)) ||
    approaches.every(({ edge, from, to }) => costs.shutsThroughout(edge, from, to, elapsed, until))
  );
}

/** The nearest places that are not closed, nearest first: on open roads, and at the ends of closed stretches. */
export function openPlacesNear({ map, snapper, costs }: Query, point: Point, elapsed: number): Place[] {
  const position = toPosition(point);
  const { roads } = map.graph;
  // Inside a closed area, this passes over nearly every road at little cost.
  const hasOpenPart = (edge: Edge): boolean =>
    costs.base.isOpen(edge, costs.timeAt(elapsed)) &&
    !costs.stretchesOn(edge, 0, 1, elapsed).some(({ from, to, effect }) => effect.shuts && from === 0 && to === 1);
  const closureEndsOn = (road: Road): Projection[] => {
    const ends: Projection[] = [];
    for (const edge of edgesOf(road)) {
      for (const { from, to } of costs.stretchesOn(edge, 0, 1, elapsed)) {
        for (const share of [from, to]) {
          const end = projectionAt(road, alongEdge(edge, share), roads);
          end.offsetMeters = metersBetween(position, map.index.positionOf(end));
          ends.push(end);
        }
      }
    }
    return ends;
  };

  for (let radius = FIRST_RADIUS_METERS; ; radius *= 2) {
    const spots: { spot: Projection; score: number }[] = [];
    for (const nearest of map.index.within(position, radius)) {
      if (!edgesOf(nearest.road).some(hasOpenPart)) continue;
      for (const spot of [nearest, ...closureEndsOn(nearest.road)]) {
        if (spot.offsetMeters <= radius) spots.push({ spot, score: snapper.score(spot) });
      }
    }
    spots.sort((a, b) => a.score - b.score);
    const open = new Map<number, Place>();
    for (const { spot } of spots) {
      const place = snapper.place(spot);
      const key =
        place.junction === NONE
          ? place.road * SHARE_STEPS + Math.round(place.share * (SHARE_STEPS - 1))
          : ~place.junction;
      if (!open.has(key) && !isShut(costs, place, elapsed)) open.set(key, place);
      if (open.size === MOST_PLACES) break;
    }
    if (open.size === MOST_PLACES || radius >= MAX_SNAP_METERS) return [...open.values()];
  }
}
