// Takes from one block the ways that may be roads, and the turn restrictions. Any thread can do this.
import { List } from '../list.js';
import { damaged } from '../read/faults.js';
import { type Member, MOST_ID, UNVERSIONED } from '../read/osm.js';
import type { PbfBlock } from '../read/pbf-block.js';
import { GROUP } from '../read/pbf-fields.js';
import { TagSets } from '../read/tag-sets.js';
import { LABEL_FILTER } from '../rules/labels.js';
import { RESTRICTION_FILTER } from '../rules/restrictions.js';
import { WAY_FILTER } from '../rules/ways.js';
import { distinctId } from './editions.js';
import { isMarked } from './marks.js';

export interface WayBatch {
  ids: Float64Array;
  versions: Int32Array;
  /** Into `ruleTags` and `labelTags`, by way. */
  rules: Int32Array;
  labels: Int32Array;
  /** Into `nodeIds`, by way. */
  firstNode: Int32Array;
  nodeIds: Float64Array;
  ruleTags: string[];
  labelTags: string[];
  restrictions: { id: number; version: number; tags: string; members: Member[] }[];
  outsideCount: number;
  /** What else the block holds, which tells the later passes whether to read it. */
  hasPositions: boolean;
  hasWaysOrRelations: boolean;
}

/** With `marks`, only ways with a marked node. */
export function siftWays(block: PbfBlock, extract: number, marks: Uint8Array | undefined): WayBatch {
  const [ruleSets, labelSets, restrictionSets] = [WAY_FILTER, LABEL_FILTER, RESTRICTION_FILTER].map(
    (filter) => new TagSets(block, filter),
  );
  const [ids, nodeIds] = [new List(Float64Array), new List(Float64Array)];
  const [versions, rules, labels, firstNode] = [1, 2, 3, 4].map(() => new List(Int32Array));
  const restrictions: WayBatch['restrictions'] = [];
  const found = { outsideCount: 0, hasPositions: false, hasWaysOrRelations: false };
  const { tags } = block;
  firstNode.push(0);

  const own = (id: number): number => {
    if (!(Math.abs(id) <= MOST_ID)) throw damaged('an id is impossibly large');
    return distinctId(id, extract);
  };

  function addWay(): void {
    const first = nodeIds.length;
    block.appendWayNodes(nodeIds);
    let isWanted = !marks;
    for (let at = first; at < nodeIds.length; at++) {
      nodeIds.items[at] = own(nodeIds.items[at]);
      if (marks) isWanted ||= isMarked(marks, nodeIds.items[at]);
    }
    if (!isWanted || nodeIds.length - first < 2) {
      nodeIds.length = first;
      found.outsideCount++;
      return;
    }
    firstNode.push(nodeIds.length);
    ids.push(own(block.id));
    versions.push(block.version);
    rules.push(ruleSets.add(tags.items, 0, tags.length));
    labels.push(labelSets.add(tags.items, 0, tags.length));
  }

  function addRestriction(): void {
    const set = restrictionSets.add(tags.items, 0, tags.length);
    const members = block.readMembers();
    for (const member of members) member.id = own(member.id);
    restrictions.push({ id: own(block.id), version: block.version, tags: restrictionSets.texts[set], members });
  }

  block.forEach((kind) => {
    found.hasPositions ||= block.hasPositions(kind);
    if (kind !== GROUP.way && kind !== GROUP.relation) return;
    found.hasWaysOrRelations = true;
    const keys = block.readKeys();
    if (!(kind === GROUP.way ? ruleSets : restrictionSets).selects(keys.items, 0, keys.length, 1)) return;
    block.readTags();
    if (kind === GROUP.way) addWay();
    else addRestriction();
  });
  return {
    ids: ids.copy(),
    versions: versions.copy(),
    rules: rules.copy(),
    labels: labels.copy(),
    firstNode: firstNode.copy(),
    nodeIds: nodeIds.copy(),
    ruleTags: ruleSets.texts,
    labelTags: labelSets.texts,
    restrictions,
    ...found,
  };
}

/** The id and version, alternating, of every way and every relation, whatever its tags. */
export function listEditions(block: PbfBlock, extract: number): Record<'ways' | 'relations', Float64Array> {
  const [ways, relations] = [new List(Float64Array), new List(Float64Array)];
  block.forEach((kind) => {
    const list = kind === GROUP.way ? ways : kind === GROUP.relation ? relations : undefined;
    // Overpass's `out skel` gives neither a version nor tags, and says nothing against another copy.
    if (!list || (block.version === UNVERSIONED && block.readKeys().length === 0)) return;
    list.push(distinctId(block.id, extract));
    list.push(block.version);
  });
  return { ways: ways.copy(), relations: relations.copy() };
}
