// Takes from one block the nodes that roads use. Any thread can do this.
import { NONE } from '../../engine/map/ids.js';
import { List } from '../list.js';
import { UNVERSIONED } from '../read/osm.js';
import { NodeColumns, type PbfBlock } from '../read/pbf-block.js';
import { GROUP } from '../read/pbf-fields.js';
import { TagSets } from '../read/tag-sets.js';
import { NODE_FILTER } from '../rules/nodes.js';
import { distinctId } from './editions.js';
import { NodeIndex, type NodePages } from './node-index.js';

/** A node's fields in `NodeBatch.records`. */
export const RECORD = { node: 0, latE7: 1, lonE7: 2, version: 3, tags: 4 } as const;
export const RECORD_LENGTH = 5;
/** In place of a node's tags: its position came with a way, which says nothing else about it. */
export const ON_WAY = -2;

export interface NodeBatch {
  /** `tags` is an index into `tagTexts`, NONE or ON_WAY. */
  records: Int32Array;
  tagTexts: string[];
}

export interface NodeRequest {
  pages: NodePages;
  withVersions: boolean;
}

export function siftNodes(block: PbfBlock, extract: number, { pages, withVersions }: NodeRequest): NodeBatch {
  const wanted = new NodeIndex(pages);
  const tagSets = new TagSets(block, NODE_FILTER);
  const nodes = new NodeColumns();
  const records = new List(Int32Array);

  block.forEach((kind) => {
    if (!block.hasPositions(kind)) return;
    block.readNodes(kind, nodes, withVersions);
    const { ids, versions } = nodes;
    const { items: tags, length: tagCount } = nodes.tags;
    const items = records.reserve(RECORD_LENGTH * ids.length);
    const untagged = kind === GROUP.way ? ON_WAY : NONE;
    for (let index = 0, end = 0; index < ids.length; index++, end++) {
      const start = end;
      while (end < tagCount && tags[end] !== 0) end += 2;
      const node = wanted.indexOf(distinctId(ids.items[index], extract));
      if (node === NONE) continue;
      const at = records.length;
      records.length += RECORD_LENGTH;
      items[at + RECORD.node] = node;
      items[at + RECORD.latE7] = block.latE7(nodes, index);
      items[at + RECORD.lonE7] = block.lonE7(nodes, index);
      items[at + RECORD.version] = index < versions.length ? Math.max(versions.items[index], UNVERSIONED) : UNVERSIONED;
      items[at + RECORD.tags] = tagSets.selects(tags, start, end, 2) ? tagSets.add(tags, start, end) : untagged;
    }
  });
  return { records: records.copy(), tagTexts: tagSets.texts };
}
