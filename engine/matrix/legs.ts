import { INFINITE } from '../cost/cost-model.js';
import { NONE } from '../map/ids.js';
import type { ArcTotals } from './arc-totals.js';
import { type Buckets, ENDS_PER_BLOCK } from './buckets.js';
import { type HubRange, type Hubs, type Leg, UNKNOWN } from './hubs.js';

/** The legs between one passing end and each end in the buckets: a row of a matrix, or a column. */
export class Legs {
  /** INFINITE where there is no route. */
  readonly cost: Int32Array;
  readonly meters: Float64Array;
  readonly milliseconds: Float64Array;
  // By bucket: the passing end's hub there, and its cost or INFINITE.
  private readonly passingHub: Int32Array;
  private readonly passingCost: Int32Array;
  // By end: where its cheapest leg so far peaks.
  private readonly bestBucket: Int32Array;
  private readonly bestEntry: Int32Array;
  private readonly blockMostCost: Int32Array;

  constructor(private readonly buckets: Buckets) {
    const { length } = buckets.order;
    [this.cost, this.bestBucket, this.bestEntry, this.blockMostCost] = [0, 1, 2, 3].map(() => new Int32Array(length));
    [this.meters, this.milliseconds] = [0, 1].map(() => new Float64Array(length));
    // The spare bucket is for ends that have had no leg yet.
    this.passingHub = new Int32Array(buckets.count + 1);
    this.passingCost = new Int32Array(buckets.count + 1).fill(INFINITE);
    this.bestBucket.fill(buckets.count);
  }

  /** It is quickest if each passing end is near the one before. */
  moveTo(passing: Hubs, range: HubRange, arcs: ArcTotals): void {
    const met: number[] = [];
    for (let hub = range.first; hub < range.end; hub++) {
      const bucket = this.buckets.at(passing.vertex[hub]);
      if (bucket === NONE) continue;
      this.passingHub[bucket] = hub;
      this.passingCost[bucket] = passing.cost[hub];
      met.push(bucket);
    }
    this.startFromLastLine();
    for (const bucket of met) this.scan(bucket);
    for (const bucket of met) this.passingCost[bucket] = INFINITE;
    this.addUp(passing, arcs);
  }

  set(index: number, leg: Leg | undefined): void {
    this.cost[index] = leg?.cost ?? INFINITE;
    this.meters[index] = leg?.meters ?? 0;
    this.milliseconds[index] = leg?.milliseconds ?? 0;
  }

  /** A neighbour's legs mostly peak at the same hubs, which leaves the scan little to improve and much to skip. */
  private startFromLastLine(): void {
    const { cost, passingCost, bestBucket, bestEntry, blockMostCost } = this;
    const { order, entryCost } = this.buckets;
    for (let block = 0, rank = 0; rank < order.length; block++) {
      let most = 0;
      for (const stop = Math.min(rank + ENDS_PER_BLOCK, order.length); rank < stop; rank++) {
        const end = order[rank];
        const through = Math.min(passingCost[bestBucket[end]] + entryCost[bestEntry[end]], INFINITE);
        cost[end] = through;
        most -= (most - through) & ((most - through) >> 31);
      }
      blockMostCost[block] = most;
    }
  }

  private scan(bucket: number): void {
    const { firstRun, firstEntry, runBlock, runLeastCost, entryEnd, entryCost } = this.buckets;
    const { cost, blockMostCost } = this;
    const toHub = this.passingCost[bucket];
    for (let run = firstRun[bucket], lastRun = firstRun[bucket + 1]; run < lastRun; run++) {
      if (toHub + runLeastCost[run] >= blockMostCost[runBlock[run]]) continue;
      for (let entry = firstEntry[run], stop = firstEntry[run + 1]; entry < stop; entry++) {
        const through = toHub + entryCost[entry];
        const end = entryEnd[entry];
        if (through >= cost[end]) continue;
        cost[end] = through;
        this.bestBucket[end] = bucket;
        this.bestEntry[end] = entry;
      }
    }
  }

  private addUp(passing: Hubs, arcs: ArcTotals): void {
    const { cost, meters, milliseconds, passingHub, bestBucket, bestEntry } = this;
    const { hubs: kept, entryHub } = this.buckets;
    const [ownTotals, otherTotals] = [passing.totals, kept.totals];
    for (let end = 0; end < cost.length; end++) {
      if (cost[end] === INFINITE) continue;
      const own = passingHub[bestBucket[end]];
      const other = entryHub[bestEntry[end]];
      if (ownTotals[2 * own] === UNKNOWN) passing.addUp(own, arcs);
      if (otherTotals[2 * other] === UNKNOWN) kept.addUp(other, arcs);
      meters[end] = ownTotals[2 * own] + otherTotals[2 * other];
      milliseconds[end] = ownTotals[2 * own + 1] + otherTotals[2 * other + 1];
    }
  }
}
