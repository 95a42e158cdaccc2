import type { Label, NodeFacts } from '../../engine/map/facts.js';
import type { TagFilter, Tags } from '../read/osm.js';
import type { Direction } from './key-chain.js';
import { PASSAGE_KEY, readAccess, readPassage, restrictsSome, SIZE_LIMIT_KEY } from './passage.js';
import { items } from './values.js';

/** What a node means to traffic. A node that means anything becomes a junction. */
export interface NodeRules {
  facts: NodeFacts;
  /** The direction along its way in which a signal faces traffic. */
  signal?: Direction | 'both';
  exit?: Label;
}

const GATES =
  'gate lift_gate swing_gate sliding_gate hampshire_gate bump_gate toll_booth border_control checkpoint'.split(' ');
/** Any barrier that is neither one of these nor a gate blocks the road. */
const OPENINGS =
  'no entrance cattle_grid height_restrictor arch sally_port kerb spikes chicane toll_gantry lights'.split(' ');

const PLAIN_KEYS = 'barrier highway crossing locked kerb direction traffic_signals:direction ref name'.split(' ');

export const NODE_FILTER: TagFilter = {
  selects: (key) => key === 'barrier' || key === 'highway' || SIZE_LIMIT_KEY.test(key),
  keeps: (key) => PLAIN_KEYS.includes(key) || PASSAGE_KEY.test(key),
};

const HIGHWAY_FEATURES = ['traffic_signals', 'mini_roundabout', 'motorway_junction', 'toll_gantry'];

export function readNode(tags: Tags): NodeRules | undefined {
  const highway = tags.get('highway') ?? '';
  const limitsPassage = tags.has('barrier') || [...tags.keys()].some((key) => SIZE_LIMIT_KEY.test(key));
  if (!limitsPassage && !HIGHWAY_FEATURES.includes(highway)) return undefined;

  const barriers = items(tags.get('barrier')?.replaceAll(',', ';'));
  const isGate = barriers.some((barrier) => GATES.includes(barrier));
  const isRaisedKerb = barriers.includes('kerb') && tags.get('kerb') === 'raised' && highway !== 'crossing';
  const isSolid = isRaisedKerb || (!isGate && barriers.some((barrier) => !OPENINGS.includes(barrier)));
  const isLocked = barriers.length > 0 && items(tags.get('locked')).includes('yes');
  // On a node with no barrier, such as a crossing, access tags are about the other path.
  const accessTags = barriers.length > 0 && !isLocked ? tags : new Map<string, string>();
  const passage = readPassage(tags, readAccess(accessTags, isSolid || isLocked ? 'no' : 'yes'));

  const facts: NodeFacts = {
    passage: restrictsSome(passage) ? passage : undefined,
    gate: isGate || undefined,
    toll: barriers.includes('toll_booth') || highway === 'toll_gantry' || undefined,
    miniRoundabout: highway === 'mini_roundabout' || undefined,
  };
  const facing = tags.get('traffic_signals:direction') ?? tags.get('direction');
  const rules: NodeRules = { facts };
  if (highway === 'traffic_signals') rules.signal = facing === 'forward' || facing === 'backward' ? facing : 'both';
  if (highway === 'motorway_junction') rules.exit = { name: tags.get('name'), exit: tags.get('ref') };
  return Object.values(facts).some(Boolean) || rules.signal || rules.exit ? rules : undefined;
}
