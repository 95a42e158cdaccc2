import type { Access, ByVehicle, Label, NodeFacts } from '../../engine/map/facts.js';
import type { TagFilter, Tags } from '../read/osm.js';
import type { Direction } from './key-chain.js';
import { PASSAGE_KEY, readAccess, readPassage, readVehicleAccess, restrictsSome, SIZE_LIMIT_KEY } from './passage.js';
import { items } from './values.js';

/** What a node means to traffic. A node that means anything becomes a junction. */
export interface NodeRules {
  /** For traffic that arrives along its way's own order, then against it. */
  facts: [NodeFacts, NodeFacts];
  /** The direction along its way in which a signal faces traffic. */
  signal?: Direction | 'both';
  exit?: Label;
}

const GATES =
  'gate lift_gate swing_gate sliding_gate hampshire_gate bump_gate toll_booth border_control checkpoint'.split(' ');
/** Any barrier that is neither one of these nor a gate blocks the road. */
const OPENINGS =
  'no entrance cattle_grid height_restrictor arch sally_port kerb spikes chicane toll_gantry lights'.split(' ');

/** For walkers, beside a gate on the same node. */
const SIDE_GATES = ['kissing_gate', 'stile', 'turnstile', 'wicket_gate'];
const MOVING_BOLLARDS = ['rising', 'removable', 'foldable'];

const PLAIN_KEYS = 'barrier highway bollard locked kerb direction traffic_signals:direction ref name'.split(' ');

export const NODE_FILTER: TagFilter = {
  selects: (key) => key === 'barrier' || key === 'highway' || SIZE_LIMIT_KEY.test(key),
  keeps: (key) => PLAIN_KEYS.includes(key) || PASSAGE_KEY.test(key),
};

const HIGHWAY_FEATURES = ['traffic_signals', 'mini_roundabout', 'motorway_junction', 'toll_gantry'];

function readBarrierAccess(tags: Tags, barriers: string[], direction: Direction): ByVehicle<Access> {
  // On a node with no barrier, such as a crossing, access tags are about the other path.
  if (barriers.length === 0) return readAccess(new Map(), 'yes');
  if (items(tags.get('locked')).includes('yes')) return readAccess(new Map(), 'no');
  const passable = [...GATES, ...OPENINGS, ...(barriers.some((barrier) => GATES.includes(barrier)) ? SIDE_GATES : [])];
  const isRaisedKerb = barriers.includes('kerb') && tags.get('kerb') === 'raised' && tags.get('highway') !== 'crossing';
  if (!isRaisedKerb && barriers.every((barrier) => passable.includes(barrier)))
    return readAccess(tags, 'yes', direction);
  const canOpen = barriers.includes('chain') || MOVING_BOLLARDS.includes(tags.get('bollard') ?? '');
  return canOpen ? readAccess(tags, 'no', direction) : readVehicleAccess(tags, direction);
}

export function readNode(tags: Tags): NodeRules | undefined {
  const highway = tags.get('highway') ?? '';
  const limitsPassage = tags.has('barrier') || [...tags.keys()].some((key) => SIZE_LIMIT_KEY.test(key));
  if (!limitsPassage && !HIGHWAY_FEATURES.includes(highway)) return undefined;

  const barriers = items(tags.get('barrier')?.replaceAll(',', ';'));
  const factsFor = (direction: Direction): NodeFacts => {
    const passage = readPassage(tags, readBarrierAccess(tags, barriers, direction), direction);
    return {
      passage: restrictsSome(passage) ? passage : undefined,
      gate: barriers.some((barrier) => GATES.includes(barrier)) || undefined,
      toll: barriers.includes('toll_booth') || highway === 'toll_gantry' || undefined,
      miniRoundabout: highway === 'mini_roundabout' || undefined,
    };
  };
  const facing = tags.get('traffic_signals:direction') ?? tags.get('direction');
  const rules: NodeRules = { facts: [factsFor('forward'), factsFor('backward')] };
  if (highway === 'traffic_signals') rules.signal = facing === 'forward' || facing === 'backward' ? facing : 'both';
  if (highway === 'motorway_junction') rules.exit = { name: tags.get('name'), exit: tags.get('ref') };
  return rules.facts.flatMap(Object.values).some(Boolean) || rules.signal || rules.exit ? rules : undefined;
}
