import type { LiveMetric } from '../hierarchy/live-metric.js';
import { downRow, upRow } from '../hierarchy/shape.js';
import type { Metric } from '../hierarchy/customize.js';
import type { RoadMap } from '../map/road-map.js';
import type { Departure } from '../queries/calls.js';
import type { Query } from '../queries/query.js';
import type { Place } from '../queries/snap.js';
import { moveEnds, type Stop } from '../queries/stop.js';
import { remember } from '../remember.js';
import { ArcTotals } from './arc-totals.js';
import { Cells, type End, type HubSearches } from './cells.js';
import { HubSearch, type Leg } from './hubs.js';

const searchesByMap = new WeakMap<RoadMap, HubSearches>();
const totalsByMetric = new WeakMap<LiveMetric, ArcTotals>();

/** Cells between places, with each end worked out once. */
class PlaceCells {
  readonly sources = new Map<Place, End<Departure>>();
  readonly targets = new Map<Place, End>();

  constructor(readonly cells: Cells) {}

  source(place: Place): End<Departure> {
    return remember(this.sources, place, () => this.cells.source(place));
  }

  target(place: Place): End {
    return remember(this.targets, place, () => this.cells.target(place));
  }

  between(from: Place, to: Place): Leg | undefined {
    return this.cells.between(this.source(from), this.target(to));
  }
}

/** The legs between a query's stops, with every closure and timed rule as it is at departure. */
export class Table extends PlaceCells {
  /** Where stops were moved to, for some leg. */
  readonly moves = new Map<Stop, Place>();
  private readonly searches: HubSearches;
  private readonly mayMove = new Map<Stop, boolean>();
  private lazyLoose?: PlaceCells;

  constructor(private readonly query: Query) {
    const { map, costs } = query;
    const searches = remember(searchesByMap, map, () => ({
      up: new HubSearch(map.hierarchy, upRow),
      down: new HubSearch(map.hierarchy, downRow),
    }));
    const held = costs.with({ clockStopsAt: 0 });
    const live = query.searches.heldMetric(held);
    const totals = remember(totalsByMetric, live, () => new ArcTotals(live, held)).renew(held);
    super(new Cells(held, searches, (live.metric as Metric).weight, totals));
    this.searches = searches;
  }

  /** For stops with no route between the places where they snapped: the leg once they have moved as a route's would. */
  afterMoving(from: Stop, to: Stop): Leg | undefined {
    if (!this.isMovable(from) && !this.isMovable(to)) return undefined;
    const stops = [from, to];
    const links = {
      loosely: (start: Place, end: Place) => this.loose.between(start, end) !== undefined,
      really: (start: Place, end: Place) => this.between(start, end) !== undefined,
      elapsed: [0, 0],
    };
    let ends: Place[] | undefined = [from.place, to.place];
    while ((ends = moveEnds(this.query, stops, ends, links.loosely(ends[0], ends[1]), links))) {
      const leg = this.between(ends[0], ends[1]);
      if (!leg) continue;
      if (ends[0] !== from.place) this.moves.set(from, ends[0]);
      if (ends[1] !== to.place) this.moves.set(to, ends[1]);
      return leg;
    }
    return undefined;
  }

  /** Frees the ends on one side. */
  forget(side: 'sources' | 'targets'): void {
    this[side].clear();
    this.lazyLoose?.[side].clear();
  }

  private isMovable(stop: Stop): boolean {
    const { place } = stop;
    return remember(
      this.mayMove,
      stop,
      () => stop.offFragment(place) !== place || stop.openChoices(place, 0)[0] !== place,
    );
  }

  private get loose(): PlaceCells {
    const costs = this.query.looseCosts();
    return (this.lazyLoose ??= new PlaceCells(
      new Cells(costs, this.searches, this.query.searches.floorWeights(costs.base)),
    ));
  }
}
