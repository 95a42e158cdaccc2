// Finds the roads that a line follows, with a hidden Markov model after Newson and Krumm: each position is on some
// road near it, and the way between two such places should be about as long as the line between them.
import FlatQueue from 'flatqueue';
import { bearingDegrees, longitudeScale, METERS_PER_E7, type Position } from '../geo.js';
import { type Edge, type Junction, NONE, reverseOf, roadOf } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import {
  alongEdge,
  bearingAt,
  edgesOf,
  metersBetween,
  metersOf,
  positionsOf,
  shareOf,
  type Stretch,
} from '../map/stretch.js';
import { likeliest, viterbi } from '../match/viterbi.js';

export interface MatchOptions {
  radiusMeters: number;
  /** Positions closer together than this add noise and no knowledge. */
  leastStepMeters: number;
  /** Follow only edges that traffic may drive in the line's own direction. */
  withTraffic: boolean;
  /** Wins a tie, as between the decks of a bridge. */
  likelyWay?: number;
}

const MOST_ROADS_PER_POSITION = 6;
/** Noise makes a short piece of line this much longer than its road. */
const NOISE_METERS = 3;
/** Where a straight piece of the line fits no road as a whole, it is tried again in steps of this length. */
const FINE_STEP_METERS = 20;
/** A straight piece may cut across a bend: the road may be this much longer, and stray by this share of its length. */
const MOST_STRETCH = 1.5;
const MOST_STRAY = 0.3;
/** A line that ends at a junction overshoots a little, and must not close the road beyond for that. */
const OVERSHOOT_METERS = 10;
/** The cosine of 75°. Over this length, noise cannot turn a piece of line that far from its road. */
const LEAST_ALIGNMENT = 0.26;
const SURE_COURSE_METERS = 15;
const OTHER_WAY_COST = 0.5;

/** A reading of the line up to one position. Costs are in metres of misfit. */
interface State {
  edge: Edge;
  share: number;
  cost: number;
  /** The line crosses this road here. It may lead to the road that is followed, but is no part of the match. */
  isAcross?: boolean;
  previous?: State;
  /** From the previous state. Absent where the line leaves the roads. */
  link?: Stretch[];
}

/** The line's bearings into and out of a position. */
interface Courses {
  courses: number[];
  areSure: boolean;
}

interface Reach {
  meters: number;
  by: Edge;
}

export class LineMatcher {
  constructor(
    private readonly map: RoadMap,
    private readonly options: MatchOptions,
  ) {}

  /** In the line's order and direction. Empty if it follows no road. */
  match(line: readonly Position[]): Stretch[] {
    const positions: Position[] = [];
    line.forEach((position, index) => {
      const isNear =
        index > 0 && metersBetween(positions[positions.length - 1], position) < this.options.leastStepMeters;
      if (!isNear || index === line.length - 1) positions.push(position);
    });
    let links = this.follow(positions);
    if (links.includes(undefined)) {
      const finer = links.flatMap((link, index) =>
        link ? positions[index] : subdivide(positions[index], positions[index + 1]),
      );
      links = this.follow([...finer, positions[positions.length - 1]]);
    }
    const runs: Stretch[][] = [[]];
    for (const link of links) {
      if (link) for (const stretch of link) extend(runs[runs.length - 1], stretch);
      else runs.push([]);
    }
    // A line that mostly lies off the roads still brushes a few, as it crosses them at a slant.
    const leastMeters = runs.length > 1 ? 2 * this.options.radiusMeters : 0;
    return runs.filter((run) => metersOf(run, this.map.graph.roads) >= leastMeters).flatMap((run) => this.trim(run));
  }

  /** The roads between each position and the next, by the Viterbi algorithm. */
  private follow(positions: Position[]): (Stretch[] | undefined)[] {
    const { radiusMeters } = this.options;
    const chain = viterbi<State>(0, positions.length, (states, index) => {
      const offRoad: State = { edge: NONE, share: 0, cost: radiusMeters };
      const next = [offRoad, ...this.candidates(positions[index], coursesAt(positions, index))];
      if (index > 0) this.advance(states, next, positions[index - 1], positions[index]);
      return next;
    });
    return chain
      .slice(1)
      .map(({ link, isAcross }, before) => link?.slice(chain[before].isAcross ? 1 : 0, isAcross ? -1 : undefined));
  }

  private candidates(position: Position, { courses, areSure }: Courses): State[] {
    const { roads } = this.map.graph;
    const { radiusMeters, likelyWay } = this.options;
    return this.map.index
      .within(position, radiusMeters)
      .sort((a, b) => a.offsetMeters - b.offsetMeters)
      .slice(0, MOST_ROADS_PER_POSITION)
      .flatMap((projection) => {
        const share = shareOf(projection, roads);
        const cost = projection.offsetMeters + (roads.roadWay[projection.road] === likelyWay ? 0 : OTHER_WAY_COST);
        return edgesOf(projection.road)
          .filter((edge) => this.mayFollow(edge))
          .map((edge) => {
            const bearing = bearingAt(edge, projection.point, roads);
            const alignment = Math.max(0, ...courses.map((course) => Math.cos(((bearing - course) * Math.PI) / 180)));
            // A road at right angles is no likelier than none, however near.
            return {
              edge,
              share: alongEdge(edge, share),
              cost: cost + (1 - alignment) * radiusMeters,
              isAcross: areSure && alignment < LEAST_ALIGNMENT,
            };
          });
      });
  }

  private advance(states: State[], next: State[], from: Position, to: Position): void {
    const { roads } = this.map.graph;
    const { radiusMeters } = this.options;
    const straight = metersBetween(from, to);
    const longest = MOST_STRETCH * straight + radiusMeters;
    const reaches = new Map<Junction, Map<Junction, Reach>>();
    const best = likeliest(states);
    for (const state of next) {
      const emission = state.cost;
      state.previous = best;
      state.cost = best.cost + straight + 2 * radiusMeters + emission;
      if (state.edge === NONE) continue;
      for (const previous of states) {
        if (previous.edge === NONE || previous.cost + emission >= state.cost) continue;
        const link = this.link(previous, state, longest, reaches);
        if (!link) continue;
        const meters = metersOf(link, roads);
        const cost = previous.cost + Math.abs(meters - straight) + emission;
        // A line across a street projects onto a stretch far shorter than itself.
        const fits = meters <= longest && meters >= straight / MOST_STRETCH - NOISE_METERS;
        if (cost < state.cost && fits && this.staysNear(link, from, to, straight))
          Object.assign(state, { cost, previous, link });
      }
    }
  }

  private link(
    from: State,
    to: State,
    longest: number,
    reaches: Map<Junction, Map<Junction, Reach>>,
  ): Stretch[] | undefined {
    if (from.edge === to.edge && to.share >= from.share) return [{ edge: to.edge, from: from.share, to: to.share }];
    const { edgeTail } = this.map.graph.roads;
    const start = edgeTail[reverseOf(from.edge)];
    const reach = reaches.get(start) ?? this.explore(start, longest);
    reaches.set(start, reach);
    if (!reach.has(edgeTail[to.edge])) return undefined;
    const link = [{ edge: to.edge, from: 0, to: to.share }];
    for (let step = reach.get(edgeTail[to.edge]); step && step.by !== NONE; step = reach.get(edgeTail[step.by])) {
      link.push({ edge: step.by, from: 0, to: 1 });
    }
    return [...link, { edge: from.edge, from: from.share, to: 1 }].reverse();
  }

  /** The shortest ways from a junction, turn rules aside: a closure may run where no one vehicle could. */
  private explore(start: Junction, longest: number): Map<Junction, Reach> {
    const { graph } = this.map;
    const reach = new Map<Junction, Reach>([[start, { meters: 0, by: NONE }]]);
    const queue = new FlatQueue<Junction>();
    for (let junction: Junction | undefined = start; junction !== undefined; junction = queue.pop()) {
      const here = reach.get(junction)?.meters ?? 0;
      for (const edge of graph.edgesFrom(junction)) {
        const meters = here + graph.roads.roadLengthMeters[roadOf(edge)];
        const head = graph.roads.edgeTail[reverseOf(edge)];
        if (meters > longest || meters >= (reach.get(head)?.meters ?? Infinity) || !this.mayFollow(edge)) continue;
        reach.set(head, { meters, by: edge });
        queue.push(head, meters);
      }
    }
    return reach;
  }

  private mayFollow(edge: Edge): boolean {
    return !this.options.withTraffic || this.map.graph.turns.edgeVertex[edge] !== NONE;
  }

  /** Rules out going round two sides of a block for a line that cuts across it. */
  private staysNear(link: Stretch[], from: Position, to: Position, straight: number): boolean {
    if (straight < this.options.radiusMeters) return true;
    const scale = longitudeScale(from.latE7);
    const [east, north] = [(to.lonE7 - from.lonE7) * scale, to.latE7 - from.latE7];
    const most = (Math.max(this.options.radiusMeters, MOST_STRAY * straight) / METERS_PER_E7) * Math.hypot(east, north);
    return link
      .flatMap((stretch) => positionsOf(stretch, this.map.graph.roads, this.map.index))
      .every(
        ({ latE7, lonE7 }) => Math.abs((lonE7 - from.lonE7) * scale * north - (latE7 - from.latE7) * east) <= most,
      );
  }

  private trim(run: Stretch[]): Stretch[] {
    const { roads } = this.map.graph;
    const slack = Math.min(OVERSHOOT_METERS, metersOf(run, roads) / 3);
    const isOvershoot = (stretch: Stretch): boolean =>
      stretch.to - stretch.from < 1 && metersOf([stretch], roads) < slack;
    return run.filter((stretch, index) => (index > 0 && index < run.length - 1) || !isOvershoot(stretch));
  }
}

function coursesAt(positions: Position[], index: number): Courses {
  const around = positions.slice(Math.max(0, index - 1), index + 2);
  const steps = around.slice(1).map((to, step) => [around[step], to]);
  return {
    courses: steps.map(([from, to]) => bearingDegrees(from.latE7, from.lonE7, to.latE7, to.lonE7)),
    areSure: steps.every(([from, to]) => metersBetween(from, to) > SURE_COURSE_METERS),
  };
}

function extend(run: Stretch[], stretch: Stretch): void {
  const last = run.at(-1);
  if (last?.edge === stretch.edge && last.to === stretch.from) last.to = stretch.to;
  else if (stretch.to > stretch.from) run.push({ ...stretch });
}

/** From `from` up to, but not including, `to`. */
function subdivide(from: Position, to: Position): Position[] {
  const count = Math.max(1, Math.round(metersBetween(from, to) / FINE_STEP_METERS));
  return Array.from({ length: count }, (_, step) => ({
    latE7: Math.round(from.latE7 + ((to.latE7 - from.latE7) * step) / count),
    lonE7: Math.round(from.lonE7 + ((to.lonE7 - from.lonE7) * step) / count),
  }));
}
