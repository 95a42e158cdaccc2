import { NONE } from '../../engine/map/ids.js';
import { remember } from '../../engine/remember.js';
import type { Area } from '../area.js';
import { Interner } from '../interner.js';
import { NOWHERE, UNVERSIONED } from '../read/osm.js';
import { tagsOf } from '../read/tag-sets.js';
import type { Tally } from '../report.js';
import { hasUnreadCondition } from '../rules/conditions.js';
import { type NodeRules, readNode } from '../rules/nodes.js';
import { compareAge } from './editions.js';
import { type NodeBatch, ON_WAY, RECORD, RECORD_LENGTH } from './sift-nodes.js';

/** The second pass: keeps the nodes that roads use. A node is known by its number in the `NodeIndex`. */
export class NodeCollector {
  readonly latE7: Int32Array;
  readonly lonE7: Int32Array;
  /** Index into `nodeRules`, or NONE. */
  readonly rules: Int32Array;
  readonly nodeRules = new Interner<NodeRules>();
  /** 1 for a node in the clip, if there is one. */
  isInside?: Uint8Array;
  private readonly rulesByTags = new Map<string, number>();
  /** The rules with a condition that could not be read. */
  private readonly unread = new Set<number>();
  /** Of the copy in hand, where a node may come more than once. */
  private readonly held?: { versions: Int32Array; extracts: Uint16Array };

  constructor(
    readonly ids: Float64Array,
    /** The ways' nodes, end to end. */
    readonly wayNodes: Int32Array,
    mayRepeat: boolean,
  ) {
    this.latE7 = new Int32Array(ids.length).fill(NOWHERE);
    this.lonE7 = new Int32Array(ids.length);
    this.rules = new Int32Array(ids.length).fill(NONE);
    if (mayRepeat) this.held = { versions: new Int32Array(ids.length), extracts: new Uint16Array(ids.length) };
  }

  isPresent(node: number): boolean {
    return this.latE7[node] !== NOWHERE;
  }

  /** Call for the extracts from the oldest. */
  add({ records, tagTexts }: NodeBatch, extract: number): void {
    const { latE7, lonE7, rules, held } = this;
    const rulesBySet = tagTexts.map((text) => remember(this.rulesByTags, text, () => this.judge(text)));
    for (let at = 0; at < records.length; at += RECORD_LENGTH) {
      const node = records[at + RECORD.node];
      const tags = records[at + RECORD.tags];
      if (tags === ON_WAY) {
        if (records[at + RECORD.latE7] === NOWHERE) continue;
      } else if (held) {
        const age = compareAge(records[at + RECORD.version], extract, held.versions[node], held.extracts[node]);
        if (age < 0) continue;
        // Overpass's `out skel` gives neither a version nor tags, and says nothing against another copy's.
        if (age > 0 && records[at + RECORD.version] !== UNVERSIONED) rules[node] = NONE;
        held.versions[node] = records[at + RECORD.version] || held.versions[node];
        held.extracts[node] = extract;
      }
      latE7[node] = records[at + RECORD.latE7];
      lonE7[node] = records[at + RECORD.lonE7];
      if (tags >= 0) rules[node] = rulesBySet[tags];
    }
  }

  /** Call after the last `add`. */
  count(tally: Tally): void {
    const uses = new Int32Array(this.nodeRules.values.length);
    for (let node = 0; node < this.rules.length; node++) if (this.rules[node] !== NONE) uses[this.rules[node]]++;
    this.nodeRules.values.forEach(({ signal, facts }, index) => {
      if (signal) tally.kept.signals += uses[index];
      if (facts.some(({ passage, gate }) => passage ?? gate)) tally.kept.barriers += uses[index];
      if (this.unread.has(index)) tally.skip('unreadConditions', uses[index]);
    });
  }

  clipTo(area: Area): void {
    const { latE7, lonE7 } = this;
    this.isInside = new Uint8Array(latE7.length).map((_, node) => Number(area.contains(latE7[node], lonE7[node])));
  }

  private judge(text: string): number {
    const tags = tagsOf(text);
    const rules = readNode(tags);
    if (!rules) return NONE;
    const index = this.nodeRules.add(rules);
    if (rules.facts.some(({ passage }) => passage) && hasUnreadCondition(tags)) this.unread.add(index);
    return index;
  }
}
