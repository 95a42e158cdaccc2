import { CostModel } from '../engine/cost/cost-model.js';
import { CAR } from '../engine/cost/vehicle.js';
import { E7, longitudeScale, METERS_PER_E7 } from '../engine/geo.js';
import { forwardEdge, reverseOf, type Road } from '../engine/map/ids.js';
import type { RoadMap } from '../engine/map/road-map.js';
import type { Point } from '../engine/queries/requests.js';

export type Trip = [Point, Point];
export type Truck = Record<'height' | 'width' | 'length' | 'weight' | 'axleLoad', number> & {
  type: 'truck';
  topSpeed?: number;
};

const OFF_STREET_METERS = 5;
const SHORT_TRIP_METERS = 1500;

/** Lehmer's generator: numbers between 0 and 1, the same for a seed on every machine. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** Draws trips between points a few metres off public streets. No trip comes twice. */
export class Trips {
  readonly costs: CostModel;
  readonly random = seededRandom(20_270_102);

  constructor(readonly map: RoadMap) {
    this.costs = new CostModel(map.graph, CAR, 'time');
  }

  anywhere(count: number): Trip[] {
    return Array.from({ length: count }, () => [this.beside(this.street()), this.beside(this.street())]);
  }

  points(count: number): Point[] {
    return Array.from({ length: count }, () => this.beside(this.street()));
  }

  /** From a small box truck to a tall articulated one. */
  truck(): Truck {
    const within = (least: number, most: number): number => least + (most - least) * this.random();
    const weight = within(3.6, 44);
    const size = { height: within(2.6, 4.4), width: within(2.1, 2.6), length: within(6, 18.75) };
    return { type: 'truck', ...size, weight, axleLoad: Math.min(weight, within(4, 11.5)) };
  }

  short(count: number): Trip[] {
    return Array.from({ length: count }, () => {
      const from = this.beside(this.street());
      const nearby = this.map.index
        .within({ latE7: from.lat * E7, lonE7: from.lon * E7 }, SHORT_TRIP_METERS)
        .filter(({ road }) => this.isStreet(road));
      return [from, this.beside(nearby[this.below(nearby.length)].road)];
    });
  }

  street(): Road {
    for (;;) {
      const road = this.below(this.map.info.roads);
      if (this.isStreet(road)) return road;
    }
  }

  private isStreet(road: Road): boolean {
    const { roads, facts } = this.map.graph;
    const isPublic = (edge: number): boolean => this.costs.isOpen(edge) && !this.costs.isLocal(edge);
    const isFerry = facts.roadFacts[roads.roadFacts[road]].class === 'ferry';
    return !isFerry && (isPublic(forwardEdge(road)) || isPublic(reverseOf(forwardEdge(road))));
  }

  private beside(road: Road): Point {
    const { firstPoint } = this.map.graph.roads;
    const point = firstPoint[road] + this.below(firstPoint[road + 1] - firstPoint[road] - 1);
    const { latE7, lonE7 } = this.map.index.positionOf({ road, point, along: this.random(), offsetMeters: 0 });
    const jitter = (): number => ((2 * this.random() - 1) * OFF_STREET_METERS) / METERS_PER_E7;
    const degrees = (valueE7: number): number => Number((valueE7 / E7).toFixed(6));
    return { lat: degrees(latE7 + jitter()), lon: degrees(lonE7 + jitter() / longitudeScale(latE7)) };
  }

  private below(limit: number): number {
    return Math.floor(this.random() * limit);
  }
}
