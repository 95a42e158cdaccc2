import { INFINITE } from '../cost/cost-model.js';
import { metersBetween } from '../map/stretch.js';
import { downRow, upRow } from '../hierarchy/shape.js';
import type { Metric } from '../hierarchy/customize.js';
import type { RoadMap } from '../map/road-map.js';
import type { Departure } from '../queries/calls.js';
import type { Query } from '../queries/query.js';
import type { Place } from '../queries/snap.js';
import { moveEnds, type Stop } from '../queries/stop.js';
import { remember } from '../remember.js';
import { ArcTotals } from './arc-totals.js';
import { Cells, type End, type HubScratch } from './cells.js';
import type { Legs } from './legs.js';
import { UsualPlaces } from './usual-places.js';
import { Hubs, type Leg } from './hubs.js';

const scratchByMap = new WeakMap<RoadMap, HubScratch>();
const totalsByMetric = new WeakMap<Metric, ArcTotals>();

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

  areJoined(from: Place, to: Place): boolean {
    return this.cells.areJoined(this.source(from), this.target(to));
  }
}

/** The legs between a query's stops, with every closure and timed rule as it is at departure. */
export class Table extends PlaceCells {
  /** Where stops were moved to, for some leg. */
  readonly moves = new Map<Stop, Place>();
  /** As the crow flies, of the legs with no route between the places where their stops snapped. */
  farthestMissMeters = -Infinity;
  private readonly scratch: HubScratch;
  private readonly arcs: ArcTotals;
  private lazyLoose?: PlaceCells;

  constructor(
    private readonly query: Query,
    { routesFollow = false } = {},
  ) {
    const { map, costs } = query;
    const scratch = remember(scratchByMap, map, () => ({
      sources: new Hubs(map.hierarchy, upRow),
      targets: new Hubs(map.hierarchy, downRow),
      bucketAt: new Int32Array(map.graph.vertexCount),
    }));
    const held = costs.with({ clockStopsAt: 0 });
    const live = query.searches.heldMetric(held, routesFollow);
    const metric = live.metric as Metric;
    const arcs = remember(totalsByMetric, metric, () => new ArcTotals(metric, held)).renew(held, live.version);
    super(new Cells(held, scratch, metric.weight, arcs));
    [this.scratch, this.arcs] = [scratch, arcs];
    this.forget('sources');
    this.forget('targets');
  }

  /** Visits each row or each column, with its stops moved as a route's would be. */
  forEachLine(sources: Stop[], targets: Stop[], visit: (line: Legs, index: number, isRow: boolean) => void): void {
    const [from, to] = [new UsualPlaces(this.query, sources), new UsualPlaces(this.query, targets)];
    from.move('sources', to, this.moves);
    to.move('targets', from, this.moves);
    if (from.hasMovedOffClosures || to.hasMovedOffClosures) this.farthestMissMeters = 0;
    const complete = (line: Legs, index: number, isRow: boolean): void => {
      const redo = (other: number): void => {
        const [row, column] = isRow ? [index, other] : [other, index];
        const [source, target] = [sources[row], targets[column]];
        const isMoved = from.places[row] !== source.place || to.places[column] !== target.place;
        const asSnapped = isMoved
          ? this.cells.between(this.source(source.place), this.target(target.place))
          : undefined;
        if (!isMoved && line.cost[other] < INFINITE) return;
        line.set(other, asSnapped ?? this.afterMoving(source, target));
        this.farthestMissMeters = Math.max(
          this.farthestMissMeters,
          metersBetween(source.place.position, target.place.position),
        );
      };
      const [own, others] = isRow ? [from, to] : [to, from];
      const isDoubtful = own.doubtful.has(index);
      if (isDoubtful) others.doubtful.forEach(redo);
      for (let other = line.cost.indexOf(INFINITE); other >= 0; other = line.cost.indexOf(INFINITE, other + 1))
        if (!isDoubtful || !others.doubtful.has(other)) redo(other);
      visit(line, index, isRow);
      this.forget(isRow ? 'sources' : 'targets');
    };
    this.cells.forEachLine(
      { places: from.places, endAt: (index) => this.source(from.places[index]) },
      { places: to.places, endAt: (index) => this.target(to.places[index]) },
      complete,
    );
  }

  /** For stops with no route between the places where they snapped: the leg once they have moved as a route's would. */
  private afterMoving(from: Stop, to: Stop): Leg | undefined {
    if (!from.isMovable && !to.isMovable) return undefined;
    const stops = [from, to];
    let ends = [from.place, to.place];
    const links = {
      loosely: (start: Place, end: Place) => this.loose.areJoined(start, end),
      really: (start: Place, end: Place) => this.areJoined(start, end),
      isLoose: () => this.loose.areJoined(ends[0], ends[1]),
      elapsedAt: () => 0,
    };
    for (let moved; (moved = moveEnds(this.query, stops, ends, links));) {
      ends = moved;
      const leg = this.cells.between(this.source(ends[0]), this.target(ends[1]));
      if (!leg) continue;
      if (ends[0] !== from.place) this.moves.set(from, ends[0]);
      if (ends[1] !== to.place) this.moves.set(to, ends[1]);
      return leg;
    }
    return undefined;
  }

  /** Frees the ends on one side. */
  private forget(side: 'sources' | 'targets'): void {
    this[side].clear();
    this.scratch[side].clear();
    this.lazyLoose?.[side].clear();
  }

  private get loose(): PlaceCells {
    const costs = this.query.looseCosts();
    return (this.lazyLoose ??= new PlaceCells(
      new Cells(costs, this.scratch, this.query.searches.floorWeights(costs.base), this.arcs),
    ));
  }
}
