// A bit for each node in a clip's bounding box, so that the roads outside it are never held. Far-apart ids share a bit,
// which at worst keeps a way until the exact clip drops it.
import { sharedArray } from '../../engine/memory.js';
import type { Box } from '../area.js';
import { NodeColumns, type PbfBlock } from '../read/pbf-block.js';
import { distinctId } from './editions.js';

/** About sixteen bits for each node of a PBF file. */
const FILE_BYTES_PER_BYTE = 4;
const [LEAST_BITS, MOST_BITS] = [16, 32];

export function marksFor(fileBytes: number): Uint8Array {
  const bits = Math.ceil(Math.log2((8 * fileBytes) / FILE_BYTES_PER_BYTE));
  return sharedArray(Uint8Array, 2 ** (Math.min(Math.max(bits, LEAST_BITS), MOST_BITS) - 3));
}

const byteOf = (marks: Uint8Array, id: number): number => (id >>> 3) & (marks.length - 1);

export function isMarked(marks: Uint8Array, id: number): boolean {
  return (marks[byteOf(marks, id)] & (1 << (id & 7))) !== 0;
}

export function markNodes(block: PbfBlock, extract: number, { marks, box }: { marks: Uint8Array; box: Box }): void {
  const [west, south, east, north] = box;
  const nodes = new NodeColumns();
  block.forEach((kind) => {
    if (!block.hasPositions(kind)) return;
    block.readNodes(kind, nodes, false);
    for (let index = 0; index < nodes.ids.length; index++) {
      const latE7 = block.latE7(nodes, index);
      const lonE7 = block.lonE7(nodes, index);
      if (latE7 < south || latE7 > north || lonE7 < west || lonE7 > east) continue;
      const id = distinctId(nodes.ids.items[index], extract);
      Atomics.or(marks, byteOf(marks, id), 1 << (id & 7));
    }
  });
}
