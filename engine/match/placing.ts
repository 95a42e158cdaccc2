// Puts each fix on the roads that the model chose, so that none is behind the one before it.
import { reverseOf, roadOf } from '../map/ids.js';
import { alongEdge, metersBetween, projectionAt, shareOf } from '../map/stretch.js';
import type { Spot } from '../queries/calls.js';
import type { Drive } from '../queries/drive.js';
import type { Place, Snapper } from '../queries/snap.js';
import { Course } from './course.js';
import { type Fix, reachOf } from './fixes.js';
import type { Sighting } from './sightings.js';
import type { State } from './transitions.js';

export interface PlacedFix {
  fix: Fix;
  place: Place;
  /** From the fix before. Absent if the vehicle has not moved. */
  drive?: Drive;
}

/** The nearest sequence that never falls, by pooling the neighbours that do. A standing vehicle's fixes meet at their mean. */
function neverFalling(values: readonly number[]): number[] {
  const pools: { mean: number; count: number }[] = [];
  for (const value of values) {
    let [mean, count] = [value, 1];
    for (let last = pools.at(-1); last && last.mean > mean; last = pools.at(-1)) {
      mean = (mean * count + last.mean * last.count) / (count + last.count);
      count += last.count;
      pools.pop();
    }
    pools.push({ mean, count });
  }
  return pools.flatMap(({ mean, count }) => new Array<number>(count).fill(mean));
}

/** Of the places on a course that are near both a fix and its sighting's place, the nearest to the fix. */
function metersOfFix({ map }: Snapper, course: Course, fix: Fix, step: number, sighted: number): number {
  const reach = reachOf(fix);
  let first = step;
  while (first > 0 && course.metersTo(first, 0) > sighted - reach) first--;
  const last = course.stepAt(sighted + reach, step);
  let [best, least] = [sighted, Infinity];
  for (const projection of map.index.within(fix.position, reach)) {
    for (let near = first; near <= last && projection.offsetMeters < least; near++) {
      const edge = course.edgeOf(near);
      if (roadOf(edge) !== projection.road) continue;
      const meters = course.metersTo(near, alongEdge(edge, shareOf(projection, map.graph.roads)));
      if (Math.abs(meters - sighted) <= reach) [best, least] = [meters, projection.offsetMeters];
    }
  }
  return best;
}

function placeAt(snapper: Snapper, { vertex, share }: Spot, { position }: Fix): Place {
  const { roads, turns } = snapper.map.graph;
  const edge = turns.vertexEdge[vertex];
  const place = snapper.place(projectionAt(roadOf(edge), alongEdge(edge, share), roads));
  place.offsetMeters = metersBetween(place.position, position);
  return place;
}

/** A chain's states, cut where the vehicle turned round. */
function runsOf(chain: readonly State[]): State[][] {
  const runs: State[][] = [[]];
  for (const state of chain) {
    if (state.turnedRound) runs.push([]);
    runs[runs.length - 1].push(state);
  }
  return runs;
}

export function placeFixes(chain: readonly State[], sightings: readonly Sighting[], snapper: Snapper): PlacedFix[] {
  const { graph } = snapper.map;
  const placed: PlacedFix[] = [];
  let from: Spot | undefined;
  runsOf(chain).forEach((states, run, runs) => {
    from &&= { vertex: graph.turns.edgeVertex[reverseOf(graph.turns.vertexEdge[from.vertex])], share: 1 - from.share };
    const course = new Course(graph, (from ?? states[0]).vertex);
    const measured = states.map(({ turns, share, at }) => {
      for (const turn of turns) course.take(turn);
      return { fixes: sightings[at].fixes, step: course.lastStep, sighted: course.metersTo(course.lastStep, share) };
    });
    const along = neverFalling(
      measured.flatMap(({ fixes, step, sighted }) =>
        fixes.length === 1 ? sighted : fixes.map((fix) => metersOfFix(snapper, course, fix, step, sighted)),
      ),
    );
    // The next run starts back along this one's last road, so it must get there.
    if (run < runs.length - 1) along.push(Math.max(along.pop() ?? 0, measured[measured.length - 1].sighted));

    const least = course.metersTo(0, from?.share ?? 0);
    let fromStep = 0;
    measured
      .flatMap(({ fixes }) => fixes)
      .forEach((fix, index) => {
        const meters = Math.max(least, along[index]);
        const step = course.stepAt(meters, fromStep);
        const spot = course.spotAt(step, meters);
        const drive = from && course.drive(fromStep, from, step, spot);
        placed.push({ fix, place: placeAt(snapper, spot, fix), drive });
        if (drive ?? !from) [from, fromStep] = [spot, step];
      });
  });
  return placed;
}
