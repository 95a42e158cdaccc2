import { NONE, type Vertex } from '../map/ids.js';
import type { HubRange, Hubs } from './hubs.js';

/** This many neighbouring ends make a block. A hub that is far out of the way for one mostly is for all. */
export const ENDS_PER_BLOCK = 8;

/** The hubs of all ends on one side, sorted into a bucket for each vertex (Knopp et al.), and within it into a run for each block. */
export class Buckets {
  readonly count: number;
  /** By bucket. */
  readonly firstRun: Int32Array;
  // By run.
  readonly firstEntry: Int32Array;
  readonly runBlock: Int32Array;
  readonly runLeastCost: Int32Array;
  // By entry.
  readonly entryEnd: Int32Array;
  readonly entryCost: Int32Array;
  readonly entryHub: Int32Array;
  private readonly vertexOf: Vertex[] = [];

  /**
   * `order` lists the ends so that neighbours follow each other.
   * `bucketAt` is scratch by vertex. It needs no clearing, because `vertexOf` confirms what it says.
   */
  constructor(
    readonly hubs: Hubs,
    ends: HubRange[],
    readonly order: Int32Array,
    private readonly bucketAt: Int32Array,
  ) {
    const next = this.findBuckets(ends);
    const entryCount = next[this.vertexOf.length];
    this.count = this.vertexOf.length;
    // One spare, so that entry 0 exists.
    [this.entryEnd, this.entryCost, this.entryHub] = [0, 1, 2].map(() => new Int32Array(entryCount + 1));
    [this.firstEntry, this.runBlock, this.runLeastCost] = [0, 1, 2].map(() => new Int32Array(entryCount + 1));
    this.firstRun = new Int32Array(this.count + 1);
    const blockOf = new Int32Array(ends.length);
    order.forEach((end, rank) => {
      blockOf[end] = rank / ENDS_PER_BLOCK;
      this.addEntries(end, ends[end], next);
    });
    this.findRuns(next, blockOf);
  }

  /** Its index, or NONE. */
  at(vertex: Vertex): number {
    const bucket = this.bucketAt[vertex];
    return bucket < this.vertexOf.length && this.vertexOf[bucket] === vertex ? bucket : NONE;
  }

  /** Returns where each bucket's entries begin. */
  private findBuckets(ends: HubRange[]): number[] {
    const { hubs, bucketAt, vertexOf } = this;
    const first = [0];
    for (const range of ends) {
      for (let hub = range.first; hub < range.end; hub++) {
        const vertex = hubs.vertex[hub];
        if (this.at(vertex) === NONE) first[(bucketAt[vertex] = vertexOf.push(vertex) - 1) + 1] = 0;
        first[bucketAt[vertex] + 1]++;
      }
    }
    for (let bucket = 1; bucket < first.length; bucket++) first[bucket] += first[bucket - 1];
    return first;
  }

  private addEntries(end: number, range: HubRange, next: number[]): void {
    const { hubs, bucketAt, entryEnd, entryCost, entryHub } = this;
    for (let hub = range.first; hub < range.end; hub++) {
      const entry = next[bucketAt[hubs.vertex[hub]]]++;
      entryEnd[entry] = end;
      entryCost[entry] = hubs.cost[hub];
      entryHub[entry] = hub;
    }
  }

  private findRuns(bucketEnds: number[], blockOf: Int32Array): void {
    const { firstRun, firstEntry, runBlock, runLeastCost, entryEnd, entryCost } = this;
    let [run, entry] = [-1, 0];
    for (let bucket = 0; bucket < this.count; bucket++) {
      for (let block = NONE; entry < bucketEnds[bucket]; entry++) {
        if (blockOf[entryEnd[entry]] !== block) {
          firstEntry[++run] = entry;
          runBlock[run] = block = blockOf[entryEnd[entry]];
          runLeastCost[run] = entryCost[entry];
        }
        runLeastCost[run] = Math.min(runLeastCost[run], entryCost[entry]);
      }
      firstRun[bucket + 1] = run + 1;
    }
    firstEntry[run + 1] = entry;
  }
}
