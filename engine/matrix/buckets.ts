import { INFINITE } from '../cost/cost-model.js';
import type { Vertex } from '../map/ids.js';
import type { Hub, Leg } from './hubs.js';

/** The legs between one end and each end on the other side: a row of a matrix, or a column. */
export class Line {
  /** INFINITE where there is no route. */
  readonly cost: Int32Array;
  readonly meters: Float64Array;
  readonly milliseconds: Float64Array;

  constructor(length: number) {
    this.cost = new Int32Array(length);
    this.meters = new Float64Array(length);
    this.milliseconds = new Float64Array(length);
  }

  set(index: number, leg: Leg | undefined): void {
    this.cost[index] = leg?.cost ?? INFINITE;
    this.meters[index] = leg?.meters ?? 0;
    this.milliseconds[index] = leg?.milliseconds ?? 0;
  }
}

/** The hubs of all ends on one side, sorted by vertex, so that an end on the other side meets them in one pass (Knopp et al.). */
export class Buckets {
  private readonly bucketAt = new Map<Vertex, number>();
  private readonly first: number[] = [];
  /** Two values an entry: its end, and its cost. */
  private readonly entries: Int32Array;
  /** Two values an entry: metres and milliseconds. */
  private readonly totals: Float64Array;
  private readonly bestEntry: Int32Array;
  private readonly bestHub: Int32Array;
  private readonly line: Line;

  constructor(ends: Hub[][]) {
    const { bucketAt, first } = this;
    const bucketOfEntry: number[] = [];
    for (const hubs of ends) {
      for (const { vertex } of hubs) {
        let bucket = bucketAt.get(vertex);
        if (bucket === undefined) bucketAt.set(vertex, (bucket = first.push(0) - 1));
        first[bucket]++;
        bucketOfEntry.push(bucket);
      }
    }
    first.push(0);
    for (let bucket = 1; bucket < first.length; bucket++) first[bucket] += first[bucket - 1];

    this.entries = new Int32Array(2 * bucketOfEntry.length);
    this.totals = new Float64Array(2 * bucketOfEntry.length);
    let count = 0;
    ends.forEach((hubs, end) => {
      for (const hub of hubs) {
        const at = 2 * --first[bucketOfEntry[count++]];
        this.entries[at] = end;
        this.entries[at + 1] = hub.cost;
        this.totals[at] = hub.meters;
        this.totals[at + 1] = hub.milliseconds;
      }
    });
    this.bestEntry = new Int32Array(ends.length);
    this.bestHub = new Int32Array(ends.length);
    this.line = new Line(ends.length);
  }

  /** The line is good until the next call. */
  meet(hubs: Hub[]): Line {
    const { line, totals, bestEntry, bestHub } = this;
    line.cost.fill(INFINITE);
    // High hubs serve most cells, so after them an entry seldom improves one, and the processor guesses right.
    for (let index = hubs.length - 1; index >= 0; index--) {
      const bucket = this.bucketAt.get(hubs[index].vertex);
      if (bucket !== undefined) this.scan(bucket, index, hubs[index].cost);
    }
    for (let end = 0; end < bestEntry.length; end++) {
      if (line.cost[end] === INFINITE) continue;
      const hub = hubs[bestHub[end]];
      line.meters[end] = hub.meters + totals[bestEntry[end]];
      line.milliseconds[end] = hub.milliseconds + totals[bestEntry[end] + 1];
    }
    return line;
  }

  private scan(bucket: number, hub: number, toHub: number): void {
    const { entries, bestEntry, bestHub } = this;
    const { cost } = this.line;
    for (let at = 2 * this.first[bucket], stop = 2 * this.first[bucket + 1]; at < stop; at += 2) {
      const end = entries[at];
      const through = toHub + entries[at + 1];
      if (through < cost[end]) {
        cost[end] = through;
        bestEntry[end] = at;
        bestHub[end] = hub;
      }
    }
  }
}
