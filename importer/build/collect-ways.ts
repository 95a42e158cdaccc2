import type { Label } from '../../engine/map/facts.js';
import { Interner } from '../interner.js';
import { List } from '../list.js';
import { remember } from '../../engine/remember.js';
import type { Member, TagFilter, Tags, WayVisitor } from '../read/osm.js';
import type { Tally } from '../report.js';
import { hasUnreadCondition } from '../rules/conditions.js';
import { isLabelKey, readLabel } from '../rules/labels.js';
import { readRestriction, RESTRICTION_FILTER, type TurnRule } from '../rules/restrictions.js';
import { isEverOpen, isWayRuleKey, readWay, type WayFacts, type WaySkip } from '../rules/ways.js';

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
export class WayCollector implements WayVisitor {
  readonly ways: TagFilter = {
    selects: (key) => key === 'highway' || key === 'route',
    keeps: (key) => isWayRuleKey(key) || isLabelKey(key),
  };
  readonly relations = RESTRICTION_FILTER;

  readonly id = new List(Float64Array);
  readonly facts = new List(Int32Array);
  readonly label = new List(Int32Array);
  /** Into `nodeIds`, by way. */
  readonly firstNode = new List(Int32Array);
  readonly nodeIds = new List(Float64Array);
  readonly wayFacts = new Interner<WayFacts>();
  readonly labels = new Interner<Label>();
  readonly restrictions: Restriction[] = [];

  // Most ways share their tags with many others, so each combination is read once.
  private readonly verdictByTags = new Map<string, Verdict | WaySkip>();
  private readonly labelByTags = new Map<string, number>();
  private readonly isLabelByKey = new Map<string, boolean>();

  constructor(private readonly tally: Tally) {
    this.firstNode.push(0);
  }

  way(id: number, tags: Tags, nodes: readonly number[]): void {
    let ruleTags = '';
    let labelTags = '';
    tags.forEach((value, key) => {
      if (remember(this.isLabelByKey, key, () => isLabelKey(key))) labelTags += `${key}\0${value}\0`;
      else ruleTags += `${key}\0${value}\0`;
    });
    const verdict = remember(this.verdictByTags, ruleTags, () => this.judge(tags));
    if (typeof verdict === 'string') {
      this.tally.skip(verdict);
      return;
    }
    if (verdict.hasUnreadCondition) this.tally.skip('unreadConditions');
    const { runsBackward } = verdict;
    this.id.push(id);
    this.facts.push(verdict.facts);
    this.label.push(
      remember(this.labelByTags, runsBackward ? `${labelTags}-` : labelTags, () =>
        this.labels.add(readLabel(tags, runsBackward)),
      ),
    );
    for (const node of nodes) this.nodeIds.push(node);
    this.firstNode.push(this.nodeIds.length);
  }

  relation(tags: Tags, members: Member[]): void {
    if (!tags.get('type')?.startsWith('restriction')) return;
    const rules = readRestriction(tags);
    if (rules.length === 0) this.tally.skip('restrictionNotApplicable');
    else this.restrictions.push({ rules, members });
    if (rules.some(({ ban }) => [ban.when, ...(ban.unless ?? [])].some((when) => when?.unread))) {
      this.tally.skip('unreadConditions');
    }
  }

  private judge(tags: Tags): Verdict | WaySkip {
    const facts = readWay(tags);
    if (typeof facts === 'string') return facts;
    return {
      facts: this.wayFacts.add(facts),
      runsBackward: !isEverOpen(facts.directions[0]),
      hasUnreadCondition: hasUnreadCondition(tags),
    };
  }
}
