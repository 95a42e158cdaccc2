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
import { Buckets, type Line } from './buckets.js';
import { type Hub, type HubSearch, type Leg, throughSharedHub } from './hubs.js';

/** One end of a leg, and the spots by which a vehicle leaves it or comes to it. */
export interface End<Kind extends Spot = Spot> {
  place: Place;
  spots: Kind[];
  /** Whether it takes every direction that the place has. */
  isFree: boolean;
  hubs: Hub[];
}

/** Makes the ends on one side as they are needed. */
export interface Side<Kind extends Spot> {
  count: number;
  endAt: (index: number) => End<Kind>;
}

export interface HubSearches {
  up: HubSearch;
  down: HubSearch;
}

const NO_LEG: Leg = { cost: 0, meters: 0, milliseconds: 0 };

/** Finds legs between many ends, under weights that are exactly its costs. It makes the same choices as leg-finder.ts. */
export class Cells {
  constructor(
    readonly costs: LiveCosts,
    private readonly searches: HubSearches,
    private readonly weight: Int32Array,
    private readonly totals?: ArcTotals,
  ) {}

  source(place: Place, departures?: Departure[]): End<Departure> {
    const spots = departures ?? departuresFrom(this.costs, place, 0);
    const terminals = startsOf(spots).map((start): Hub => {
      const { vertex, cost, elapsed } = sourceFor(this.costs, start);
      return { vertex, cost, meters: this.metersOn(vertex, 1 - start.departure.share), milliseconds: elapsed };
    });
    return { place, spots, isFree: !departures, hubs: this.searches.up.find(terminals, this.weight, this.totals) };
  }

  target(place: Place, arrivals?: Spot[]): End {
    const { costs } = this;
    const spots = arrivals ?? arrivalsAt(costs, place);
    const terminals = targetsFor(costs, spots).map((target): Hub => {
      const { vertex, turn, share, arrival } = target;
      const edge = costs.graph.turns.vertexEdge[arrival.vertex];
      const meters = turn === NONE ? 0 : this.metersOn(arrival.vertex, share);
      const milliseconds = turn === NONE ? 0 : costs.durationMs(turn, edge, 0, share, 0);
      return { vertex, cost: targetCost(costs, target, 0), meters, milliseconds };
    });
    return { place, spots, isFree: !arrivals, hubs: this.searches.down.find(terminals, this.weight, this.totals) };
  }

  between(from: End<Departure>, to: End): Leg | undefined {
    if ((from.isFree || to.isFree) && isSamePlace(from.place, to.place)) return NO_LEG;
    const { costs } = this;
    const through = throughSharedHub(from.hubs, to.hubs);
    const direct = withoutTurning(costs, startsOf(from.spots), to.spots);
    if (!direct || direct.cost > (through?.cost ?? INFINITE)) return through;
    const { vertex, share } = direct.from;
    const milliseconds = costs.durationMs(NONE, costs.graph.turns.vertexEdge[vertex], share, direct.to.share, 0);
    return { cost: direct.cost, meters: this.metersOn(vertex, direct.to.share - share), milliseconds };
  }

  /** Visits each row or, if there are fewer sources than targets, each column. Only the smaller side is kept in memory. */
  forEachLine(
    sources: Side<Departure>,
    targets: Side<Spot>,
    visit: (line: Line, index: number, isRow: boolean) => void,
  ): void {
    const isRow = sources.count >= targets.count;
    const [passing, kept] = isRow ? [sources, targets] : [targets, sources];
    const ends = Array.from({ length: kept.count }, (_, index) => kept.endAt(index));
    const buckets = new Buckets(ends.map(({ hubs }) => hubs));
    const neighbours = new Map<number, number[]>();
    ends.forEach((end, index) => {
      for (const key of this.sitesOf(end)) remember(neighbours, key, () => []).push(index);
    });

    for (let index = 0; index < passing.count; index++) {
      const end = passing.endAt(index);
      const line = buckets.meet(end.hubs);
      for (const key of this.sitesOf(end)) {
        for (const other of neighbours.get(key) ?? []) {
          const [from, to] = isRow ? [end, ends[other]] : [ends[other], end];
          line.set(other, this.between(from as End<Departure>, to));
        }
      }
      visit(line, index, isRow);
    }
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
