// Where a stop may go when it lies on a closed stretch.
import type { Effect } from '../closures/effects.js';
import type { LiveCosts } from '../cost/live-costs.js';
import { toPosition } from '../geo.js';
import { type Edge, NONE, reverseOf } from '../map/ids.js';
import type { Projection } from '../map/road-index.js';
import type { RoadMap } from '../map/road-map.js';
import { alongEdge, edgesOf, metersBetween, projectionAt, shareOf } from '../map/stretch.js';
import type { Point } from './requests.js';
import { MAX_SNAP_METERS, type Place, type Snapper } from './snap.js';

const MOST_PLACES = 12;
const FIRST_RADIUS_METERS = 125;
/** The share of a road, each side of a place, that must be open for a vehicle to get there. */
const ELBOW_ROOM = 1e-6;

/** The closures that shut every way to and from a place; empty if any is open. */
export function closuresAround(costs: LiveCosts, { road, share, junction }: Place, elapsed: number): Effect[] {
  const exits = junction === NONE ? edgesOf(road) : costs.graph.edgesFrom(junction);
  const shutting = (edge: Edge, from: number, to: number): Effect[][] =>
    costs.base.isOpen(edge)
      ? [costs.stretchesOn(edge, from, to, elapsed).flatMap(({ effect }) => (effect.shuts ? effect : []))]
      : [];
  const approaches = exits.flatMap((exit) => {
    const at = junction === NONE ? alongEdge(exit, share) : 0;
    return [...shutting(exit, at, at + ELBOW_ROOM), ...shutting(reverseOf(exit), 1 - at - ELBOW_ROOM, 1 - at)];
  });
  return approaches.every((effects) => effects.length > 0) ? [...new Set(approaches.flat())] : [];
}

/** The nearest places that are not closed, nearest first: on open roads, and at the ends of closed stretches. */
export function openPlacesNear(
  map: RoadMap,
  snapper: Snapper,
  costs: LiveCosts,
  point: Point,
  elapsed: number,
): Place[] {
  const position = toPosition(point);
  const { roads } = map.graph;
  // Inside a closed area, this passes over nearly every road at little cost.
  const hasOpenPart = (edge: Edge): boolean =>
    costs.base.isOpen(edge) &&
    !costs.stretchesOn(edge, 0, 1, elapsed).some(({ from, to, effect }) => effect.shuts && from === 0 && to === 1);
  const spotsOn = (nearest: Projection): Projection[] => {
    const ends = edgesOf(nearest.road).flatMap((edge) =>
      costs.stretchesOn(edge, 0, 1, elapsed).flatMap(({ from, to }) => [alongEdge(edge, from), alongEdge(edge, to)]),
    );
    return [nearest, ...ends.map((share) => projectionAt(nearest.road, share, roads))];
  };

  for (let radius = FIRST_RADIUS_METERS; ; radius *= 2) {
    const places = map.index
      .within(position, radius)
      .filter(({ road }) => edgesOf(road).some(hasOpenPart))
      .flatMap(spotsOn)
      .map((spot) => ({ ...spot, offsetMeters: metersBetween(position, map.index.positionOf(spot)) }))
      .filter(({ offsetMeters }) => offsetMeters <= radius)
      .sort((a, b) => snapper.score(a) - snapper.score(b));
    const open = new Map<string, Place>();
    for (const spot of places) {
      const place = snapper.place(spot);
      const key = place.junction === NONE ? `${place.road} ${shareOf(spot, roads).toFixed(6)}` : String(place.junction);
      if (!open.has(key) && closuresAround(costs, place, elapsed).length === 0) open.set(key, place);
      if (open.size === MOST_PLACES) break;
    }
    if (open.size === MOST_PLACES || radius >= MAX_SNAP_METERS) return [...open.values()];
  }
}
