import { INFINITE } from '../cost/cost-model.js';
import type { LiveCosts } from '../cost/live-costs.js';
import { NONE, roadOf, type Vertex } from '../map/ids.js';
import { arrivalsAt, type Departure, departuresFrom, type Spot } from '../queries/calls.js';
import { sourceFor, startsOf, targetsFor, withoutTurning } from '../queries/leg-ends.js';
import type { Place } from '../queries/snap.js';
import { isSamePlace } from '../queries/trip.js';
import { remember } from '../remember.js';
import { targetCost } from '../search/search.js';
import type { ArcTotals } from './arc-totals.js';
import { Buckets } from './buckets.js';
import { Legs } from './legs.js';
import { cheapestShared, type HubRange, type Hubs, type Leg } from './hubs.js';

/** One end of a leg, and the spots by which a vehicle leaves it or comes to it. */
export interface End<Kind extends Spot = Spot> {
  place: Place;
  spots: Kind[];
  /** Whether it takes every direction that the place has. */
  isFree: boolean;
  hubs: HubRange;
}

/** Makes the ends on one side as they are needed. */
export interface Side<Kind extends Spot> {
  places: Place[];
  endAt: (index: number) => End<Kind>;
}

/** Memory that one matrix after another reuses. */
export interface HubScratch {
  sources: Hubs;
  targets: Hubs;
  bucketAt: Int32Array;
}

const NO_LEG: Leg = { cost: 0, meters: 0, milliseconds: 0 };

/** Finds legs between many ends, under weights that are exactly its costs. It makes the same choices as leg-finder.ts. */
export class Cells {
  constructor(
    readonly costs: LiveCosts,
    private readonly scratch: HubScratch,
    private readonly weight: Int32Array,
    private readonly arcs: ArcTotals,
  ) {}

  source(place: Place, departures?: Departure[]): End<Departure> {
    const spots = departures ?? departuresFrom(this.costs, place, 0);
    const terminals = startsOf(spots).map((start) => {
      const { vertex, cost, elapsed } = sourceFor(this.costs, start);
      return { vertex, cost, meters: this.metersOn(vertex, 1 - start.departure.share), milliseconds: elapsed };
    });
    return { place, spots, isFree: !departures, hubs: this.scratch.sources.find(terminals, this.weight) };
  }

  target(place: Place, arrivals?: Spot[]): End {
    const { costs } = this;
    const spots = arrivals ?? arrivalsAt(costs, place);
    const terminals = targetsFor(costs, spots).map((target) => {
      const { vertex, turn, share, arrival } = target;
      const edge = costs.graph.turns.vertexEdge[arrival.vertex];
      const meters = turn === NONE ? 0 : this.metersOn(arrival.vertex, share);
      const milliseconds = turn === NONE ? 0 : costs.durationMs(turn, edge, 0, share, 0);
      return { vertex, cost: targetCost(costs, target, 0), meters, milliseconds };
    });
    return { place, spots, isFree: !arrivals, hubs: this.scratch.targets.find(terminals, this.weight) };
  }

  /** Unlike the rest, this holds for weights that are not those of `arcs`. */
  areJoined(from: End<Departure>, to: End): boolean {
    const { sources, targets } = this.scratch;
    const way =
      cheapestShared(sources, from.hubs, targets, to.hubs) ??
      withoutTurning(this.costs, startsOf(from.spots), to.spots);
    return way !== undefined || isSamePlace(from.place, to.place);
  }

  between(from: End<Departure>, to: End): Leg | undefined {
    if ((from.isFree || to.isFree) && isSamePlace(from.place, to.place)) return NO_LEG;
    const { costs } = this;
    const through = this.throughHub(from, to);
    const direct = withoutTurning(costs, startsOf(from.spots), to.spots);
    if (!direct || direct.cost > (through?.cost ?? INFINITE)) return through;
    const { vertex, share } = direct.from;
    const milliseconds = costs.durationMs(NONE, costs.graph.turns.vertexEdge[vertex], share, direct.to.share, 0);
    return { cost: direct.cost, meters: this.metersOn(vertex, direct.to.share - share), milliseconds };
  }

  /** Visits each row or, if there are fewer sources than targets, each column, in any order. Only the smaller side is kept in memory. */
  forEachLine(
    sources: Side<Departure>,
    targets: Side<Spot>,
    visit: (line: Legs, index: number, isRow: boolean) => void,
  ): void {
    const isRow = sources.places.length >= targets.places.length;
    const [passing, kept] = isRow ? [sources, targets] : [targets, sources];
    const ends = new Array<End>(kept.places.length);
    const order = this.nearnessOrder(kept.places);
    for (const index of order) ends[index] = kept.endAt(index);
    const { scratch } = this;
    const [passingHubs, keptHubs] = isRow ? [scratch.sources, scratch.targets] : [scratch.targets, scratch.sources];
    const line = new Legs(
      new Buckets(
        keptHubs,
        ends.map(({ hubs }) => hubs),
        order,
        scratch.bucketAt,
      ),
    );
    const neighbours = new Map<number, number[]>();
    ends.forEach((end, index) => {
      for (const key of this.sitesOf(end)) remember(neighbours, key, () => []).push(index);
    });

    for (const index of this.nearnessOrder(passing.places)) {
      const end = passing.endAt(index);
      line.moveTo(passingHubs, end.hubs, this.arcs);
      for (const key of this.sitesOf(end)) {
        for (const other of neighbours.get(key) ?? []) {
          const [from, to] = isRow ? [end, ends[other]] : [ends[other], end];
          line.set(other, this.between(from as End<Departure>, to));
        }
      }
      visit(line, index, isRow);
    }
  }

  /** The hierarchy numbers the vertices of a district together, and ends that follow each other there find its arcs in the cache. */
  private nearnessOrder(places: Place[]): Int32Array {
    const { edgeVertex } = this.costs.graph.turns;
    const ranks = places.map(({ road }) => Math.max(edgeVertex[2 * road], edgeVertex[2 * road + 1]));
    return Int32Array.from(ranks.keys()).sort((a, b) => ranks[a] - ranks[b]);
  }

  private throughHub(from: End, to: End): Leg | undefined {
    const { sources, targets } = this.scratch;
    const shared = cheapestShared(sources, from.hubs, targets, to.hubs);
    if (!shared) return undefined;
    const [up, down] = [sources.totalsOf(shared[0], this.arcs), targets.totalsOf(shared[1], this.arcs)];
    return {
      cost: sources.cost[shared[0]] + targets.cost[shared[1]],
      meters: sources.totals[up] + targets.totals[down],
      milliseconds: sources.totals[up + 1] + targets.totals[down + 1],
    };
  }

  /** Ends that share a road or a junction may be joined with no turn, which no hub knows of. */
  private sitesOf({ place, spots }: End): number[] {
    if (place.junction === NONE) return [place.road];
    return [~place.junction, ...new Set(spots.map(({ vertex }) => roadOf(this.costs.graph.turns.vertexEdge[vertex])))];
  }

  private metersOn(vertex: Vertex, share: number): number {
    const { roads, turns } = this.costs.graph;
    return share * roads.roadLengthMeters[roadOf(turns.vertexEdge[vertex])];
  }
}
