import type { Dimension, Limit } from '../map/facts.js';
import type { FactTables } from '../map/graph.js';
import { rulesOfRoad, rulesOfTurn } from '../map/timed-places.js';
import { remember } from '../remember.js';
import { compareSize, type Vehicle } from './vehicle.js';

/** Sorts vehicles into classes that no rule of one map tells apart, so that a class can share its costs. */
export class VehicleClasses {
  private readonly thresholds = new Map<Dimension, Set<number>>();
  private asksLoad: boolean;

  constructor({ roadFacts, turnFacts }: FactTables) {
    const passages = [...roadFacts.flatMap(({ directions }) => directions), ...turnFacts.map(({ passage }) => passage)];
    this.asksLoad = passages.some((passage) => passage?.hazmat);
    for (const rule of [...roadFacts.flatMap(rulesOfRoad), ...turnFacts.flatMap(rulesOfTurn)]) {
      const { dimension, timed = [] } = rule as Partial<Limit>;
      if (dimension) for (const { value } of [rule, ...timed]) this.add(dimension, value);
      for (const { when } of timed) {
        for (const size of when.sizes ?? []) this.add(size.dimension, size.value);
        this.asksLoad ||= when.circumstances?.includes('hazmat') === true;
      }
    }
  }

  nameOf({ type, size, hazmat, topSpeedKmh = 0 }: Vehicle): string {
    let name = `${type} ${String(this.asksLoad && hazmat)} ${topSpeedKmh}`;
    for (const [dimension, values] of this.thresholds) {
      let rank = 0;
      for (const value of values) rank += compareSize(size[dimension], value);
      name += ` ${rank}`;
    }
    return name;
  }

  private add(dimension: Dimension, value: unknown): void {
    if (typeof value === 'number') remember(this.thresholds, dimension, () => new Set()).add(value);
  }
}
