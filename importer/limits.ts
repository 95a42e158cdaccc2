// Refuses a region that is too large as soon as that is certain, and not by running out of memory an hour later.
import { totalmem } from 'node:os';
import { getHeapStatistics } from 'node:v8';
import { MilepostError } from '../engine/errors.js';

/** So far, or at least. `wayNodes` counts a node once for each way that it is on. */
export interface Size {
  wayNodes: number;
  roads: number;
  labels: number;
}

/** Indexes are 32-bit, and a `Map` holds 2^24 entries. */
const MOST: Record<keyof Size, [number, string]> = {
  wayNodes: [800e6, 'nodes on roads'],
  roads: [100e6, 'roads'],
  labels: [8e6, 'different names and signposts'],
};

/** A little under the peaks in docs/importing.md, so that nothing is refused that would fit. */
const BYTES_PER_WAY_NODE = 45;
const BYTES_PER_ROAD = 100;
const MOST_HEAP_SHARE = 0.85;

const ADVICE = 'Import a smaller region, or clip this one with --bbox or --polygon';
const amount = (bytes: number): string =>
  bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;

export const outOfMemory = (): MilepostError =>
  new MilepostError('too_large', `The import ran out of memory. ${ADVICE}. Nothing was replaced.`);

export class Limits {
  private readonly bytes: number;

  constructor(maxMemoryMegabytes: number | undefined) {
    // A container's limit counts, where there is one.
    const installed = Math.min(totalmem(), process.constrainedMemory() || Infinity);
    this.bytes = maxMemoryMegabytes === undefined ? installed : maxMemoryMegabytes * 1e6;
  }

  check(size: Size): void {
    for (const [name, [most, what]] of Object.entries(MOST)) {
      if (size[name as keyof Size] > most)
        throw new MilepostError(
          'too_large',
          `A map can hold ${most / 1e6} million ${what}, and this has more. ${ADVICE}.`,
        );
    }
    const needed = BYTES_PER_WAY_NODE * size.wayNodes + BYTES_PER_ROAD * size.roads;
    if (needed > this.bytes) {
      const shortage = `This region needs more than the ${amount(this.bytes)} of memory that there is`;
      throw new MilepostError('too_large', `${shortage}. ${ADVICE}. Nothing was replaced.`);
    }
    const heap = getHeapStatistics();
    if (heap.used_heap_size > MOST_HEAP_SHARE * heap.heap_size_limit) throw outOfMemory();
  }
}
