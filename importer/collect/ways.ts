import type { Label } from '../../engine/map/facts.js';
import { remember } from '../../engine/remember.js';
import { Interner } from '../interner.js';
import { List } from '../list.js';
import type { Member } from '../read/osm.js';
import { tagsOf } from '../read/tag-sets.js';
import type { Tally } from '../report.js';
import { hasUnreadCondition } from '../rules/conditions.js';
import { readLabel } from '../rules/labels.js';
import { readRestriction, type TurnRule } from '../rules/restrictions.js';
import { isEverOpen, type KnownDirections, readWay, type WayFacts, type WaySkip } from '../rules/ways.js';
import { Editions } from './editions.js';
import type { WayBatch } from './sift-ways.js';

export interface Restriction {
  rules: TurnRule[];
  members: Member[];
}

interface Verdict {
  /** Index into the way facts. */
  facts: number;
  runsBackward: boolean;
  hasUnreadCondition: boolean;
}

/** The first pass: keeps the ways that are roads, as columns, and the turn restrictions. */
export class WayCollector {
  readonly editions = new Editions();
  readonly restrictionEditions = new Editions();
  readonly facts = new List(Int32Array);
  readonly label = new List(Int32Array);
  /** Into the node ids, by way. */
  readonly firstNode = new List(Int32Array);
  readonly wayFacts = new Interner<WayFacts>();
  readonly labels = new Interner<Label>();
  private nodeIds = new List(Float64Array);
  private readonly relations: WayBatch['restrictions'] = [];

  // Most ways share their tags with many others, so each combination is read once.
  private readonly verdictByTags = new Map<string, Verdict | WaySkip>();
  private readonly directions: KnownDirections = new Map();
  private readonly labelByTags = new Map<string, number>();

  constructor(private readonly tally: Tally) {
    this.firstNode.push(0);
  }

  get count(): number {
    return this.facts.length;
  }

  /** Counts a node once for each way that it is on. */
  get nodeCount(): number {
    return this.firstNode.items[this.count];
  }

  add(batch: WayBatch, extract: number): void {
    const { tally, nodeIds } = this;
    const verdicts = batch.ruleTags.map((text) => remember(this.verdictByTags, text, () => this.judge(text)));
    const labels = new Array<number | undefined>(2 * batch.labelTags.length);
    const items = nodeIds.reserve(batch.nodeIds.length);
    for (let way = 0; way < batch.ids.length; way++) {
      const verdict = verdicts[batch.rules[way]];
      if (typeof verdict === 'string') {
        tally.skip(verdict);
        continue;
      }
      if (verdict.hasUnreadCondition) tally.skip('unreadConditions');
      const { facts, runsBackward } = verdict;
      const set = batch.labels[way];
      this.editions.add(batch.ids[way], batch.versions[way], extract);
      this.facts.push(facts);
      this.label.push((labels[2 * set + Number(runsBackward)] ??= this.labelFor(batch.labelTags[set], runsBackward)));
      for (let at = batch.firstNode[way]; at < batch.firstNode[way + 1]; at++)
        items[nodeIds.length++] = batch.nodeIds[at];
      this.firstNode.push(nodeIds.length);
    }
    tally.skip('outsideExtract', batch.outsideCount);
    for (const relation of batch.restrictions) {
      this.restrictionEditions.add(relation.id, relation.version, extract);
      this.relations.push(relation);
    }
  }

  /** The ways' node ids, end to end. They are the largest thing held, so they are not kept. */
  takeNodeIds(): Float64Array {
    const ids = this.nodeIds.view();
    this.nodeIds = new List(Float64Array);
    return ids;
  }

  readRestrictions(): Restriction[] {
    const rulesByTags = new Map<string, TurnRule[] | false>();
    return this.relations.flatMap(({ tags, members }, copy) => {
      if (this.restrictionEditions.isSuperseded(copy)) return [];
      const rules = remember(rulesByTags, tags, () => {
        const read = tagsOf(tags);
        return read.get('type')?.startsWith('restriction') === true && readRestriction(read);
      });
      if (!rules) return [];
      if (rules.some(({ ban }) => [ban.when, ...(ban.unless ?? [])].some((when) => when?.unread)))
        this.tally.skip('unreadConditions');
      if (rules.length > 0) return { rules, members };
      this.tally.skip('restrictionNotApplicable');
      return [];
    });
  }

  private labelFor(text: string, runsBackward: boolean): number {
    return remember(this.labelByTags, runsBackward ? `\0${text}` : text, () =>
      this.labels.add(readLabel(tagsOf(text), runsBackward)),
    );
  }

  private judge(text: string): Verdict | WaySkip {
    const tags = tagsOf(text);
    const facts = readWay(tags, this.directions);
    if (typeof facts === 'string') return facts;
    return {
      facts: this.wayFacts.add(facts),
      runsBackward: !isEverOpen(facts.directions[0]),
      hasUnreadCondition: hasUnreadCondition(tags),
    };
  }
}
