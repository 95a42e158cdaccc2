// The work that any thread can do.
import { markNodes } from '../collect/marks.js';
import { siftNodes } from '../collect/sift-nodes.js';
import { listEditions, siftWays } from '../collect/sift-ways.js';
import { dissect } from '../order/dissection.js';
import { blame } from '../read/faults.js';
import { type BlobRange, readBlob } from '../read/pbf-blobs.js';
import { PbfBlock } from '../read/pbf-block.js';

export interface BlockJob {
  name: string;
  file: number;
  range: BlobRange;
  /** Its place among the extracts, from the oldest. */
  extract: number;
}

function onBlock<Args extends unknown[], Result>(
  read: (block: PbfBlock, extract: number, ...args: Args) => Result,
): (job: BlockJob, ...args: Args) => Promise<Result> {
  return async ({ name, file, range, extract }, ...args) => {
    try {
      return read(new PbfBlock(await readBlob(file, range)), extract, ...args);
    } catch (error) {
      throw blame(name, error);
    }
  };
}

export const TASKS = {
  markNodes: onBlock(markNodes),
  siftWays: onBlock(siftWays),
  listEditions: onBlock(listEditions),
  siftNodes: onBlock(siftNodes),
  dissect,
};

export type Tasks = typeof TASKS;

export interface Call {
  name: keyof Tasks;
  args: unknown[];
}

export async function runTask({ name, args }: Call): Promise<unknown> {
  return await (TASKS[name] as (...args: unknown[]) => unknown)(...args);
}
