import {
  type Access,
  type DirectionFacts,
  type Region,
  type RoadClass,
  type RoadFacts,
  type Roughness,
  type Rule,
  VEHICLE_TYPES,
} from '../../engine/map/facts.js';
import { remember } from '../../engine/remember.js';
import type { TagFilter, Tags } from '../read/osm.js';
import { byVehicle, type Direction, KEY_SUFFIXES, keyChain, readRule } from './key-chain.js';
import { PASSAGE_KEY, readAccess, readPassage, readVehicleAccess } from './passage.js';
import { items, readDurationSeconds, readSpeed } from './values.js';

/** What a way's tags alone say. Its place adds the rest of a road's facts. */
export interface WayFacts extends Omit<RoadFacts, keyof Region> {
  ferrySeconds?: number;
  /** Where the way departs from its country's side. */
  drivesOnLeft?: boolean;
}

export type WaySkip = 'notForCars' | 'notInUse' | 'areas' | 'noAccess' | 'impassable' | 'reversible';

function table<Value extends string>(rows: Partial<Record<Value, string>>): Map<string, Value> {
  const entries = Object.entries(rows) as [Value, string][];
  return new Map(entries.flatMap(([value, keys]) => keys.split(' ').map((key) => [key, value])));
}

const CLASSES = table<RoadClass>({
  motorway: 'motorway motorway_link',
  trunk: 'trunk trunk_link',
  primary: 'primary primary_link',
  secondary: 'secondary secondary_link',
  tertiary: 'tertiary tertiary_link',
  unclassified: 'unclassified road',
  residential: 'residential',
  living_street: 'living_street',
  service: 'service busway',
  track: 'track',
  pedestrian: 'pedestrian',
});
const DRIVEWAYS = ['driveway', 'parking_aisle', 'drive-through', 'alley'];
const NOT_IN_USE = ['construction', 'proposed', 'planned', 'abandoned', 'disused', 'razed'];

const ROUGHNESS_ORDER: Roughness[] = ['very_rough', 'rough', 'uneven', 'firm'];
const ROUGHNESS: Record<string, Map<string, Roughness>> = {
  surface: table({
    firm: 'paving_stones bricks metal compacted fine_gravel',
    uneven: 'sett wood gravel unpaved pebblestone grass_paver',
    rough: 'cobblestone unhewn_cobblestone ground dirt earth grass clay rock sand ice snow',
    very_rough: 'mud',
  }),
  smoothness: table({ uneven: 'bad', rough: 'very_bad', very_rough: 'horrible very_horrible' }),
  tracktype: table({ uneven: 'grade2', rough: 'grade3', very_rough: 'grade4 grade5' }),
};
const UNPAVED = 'unpaved compacted fine_gravel gravel pebblestone ground dirt earth grass clay rock sand mud'.split(
  ' ',
);

/** The directions in which traffic may flow. */
const ONEWAY = table<Direction | 'both' | 'neither'>({
  forward: 'yes true 1',
  backward: '-1 reverse',
  both: 'no false 0 alternating',
  neither: 'reversible',
});

/** A list such as `no;yes` or `-1;yes` is left over from joining ways, and the joined way is drawn with its traffic. */
const FLOWS_BY_PRECEDENCE = ['neither', 'forward', 'backward', 'both'] as const;

/** Tags that give a limit by naming a zone, which `maxspeed` itself overrides. */
const SPEED_ZONE_KEYS = ['zone:traffic', 'source:maxspeed', 'zone:maxspeed', 'maxspeed:type'];

const PLAIN_KEYS = new Set(
  [
    'highway route ferry duration service area junction tunnel bridge layer driving_side foot bicycle hov',
    'surface smoothness tracktype impassable status disused abandoned',
  ]
    .flatMap((keys) => keys.split(' '))
    .concat(SPEED_ZONE_KEYS),
);
const EXTENDED_KEY = new RegExp(`^(oneway|maxspeed|toll)${KEY_SUFFIXES}$`);

export const WAY_FILTER: TagFilter = {
  selects: (key) => key === 'highway' || key === 'route',
  keeps: (key) => PLAIN_KEYS.has(key) || EXTENDED_KEY.test(key) || PASSAGE_KEY.test(key),
};

const word = (tags: Tags, key: string): string => (tags.has(key) ? (items(tags.get(key)).at(0) ?? '') : '');
const isSet = (tags: Tags, key: string): true | undefined => !['', 'no'].includes(word(tags, key)) || undefined;

function classOf(tags: Tags): RoadClass | undefined {
  if (['ferry', 'shuttle_train'].includes(word(tags, 'route'))) return 'ferry';
  const roadClass = CLASSES.get(word(tags, 'highway'));
  return roadClass === 'service' && DRIVEWAYS.includes(word(tags, 'service')) ? 'driveway' : roadClass;
}

/** Whether only a tag about vehicles can open the way. */
function isForOthers(tags: Tags, roadClass: RoadClass): boolean {
  if (roadClass !== 'ferry')
    return roadClass === 'pedestrian' || word(tags, 'highway') === 'busway' || word(tags, 'service') === 'bus';
  const kind = word(tags, 'ferry') || word(tags, 'highway');
  if (kind && kind !== 'yes') return !CLASSES.has(kind) || kind === 'pedestrian';
  // Most boats that say nothing of cars are for people, and one with no timetable may be a cruise.
  return Boolean(isSet(tags, 'foot') ?? isSet(tags, 'bicycle')) || !tags.has('duration');
}

function impliedAccess(tags: Tags, roadClass: RoadClass): Access {
  if (word(tags, 'service') === 'emergency_access') return 'no';
  return roadClass === 'track' || ['designated', 'only'].includes(word(tags, 'hov')) ? 'local' : 'yes';
}

function readDirection(
  tags: Tags,
  implied: Access | undefined,
  isImpliedOneway: boolean,
  direction: Direction,
): DirectionFacts {
  const access = implied ? readAccess(tags, implied, direction) : readVehicleAccess(tags, direction);
  const readFlow = (text: string): boolean | undefined => {
    const listed = items(text).map((item) => ONEWAY.get(item));
    const flow = FLOWS_BY_PRECEDENCE.find((candidate) => listed.includes(candidate));
    return flow && (flow === 'both' || flow === direction);
  };
  const zoneLimit = SPEED_ZONE_KEYS.map((key) => tags.get(key) ?? '')
    .map((text) => (text.includes(':') ? readSpeed(text) : undefined))
    .findLast((limit) => limit !== undefined);
  return {
    ...readPassage(tags, access, direction),
    flows: byVehicle((vehicle) =>
      readRule(tags, keyChain('oneway', vehicle), direction === 'forward' || !isImpliedOneway, readFlow),
    ),
    speedLimit: byVehicle((vehicle) =>
      readRule(tags, keyChain('maxspeed', vehicle, direction), zoneLimit ?? 'unknown', readSpeed),
    ),
  };
}

/** Far fewer combinations of tags bear on who may drive, and how fast, than on the rest of a way's facts. */
export type KnownDirections = Map<string, WayFacts['directions']>;

function readDirections(
  tags: Tags,
  roadClass: RoadClass,
  isRoundabout: boolean,
  known: KnownDirections,
): WayFacts['directions'] {
  const implied = isForOthers(tags, roadClass) ? undefined : impliedAccess(tags, roadClass);
  const isImpliedOneway = isRoundabout || roadClass === 'motorway';
  let key = `${implied ?? ''} ${String(isImpliedOneway)}`;
  tags.forEach((value, name) => {
    if (!PLAIN_KEYS.has(name) || SPEED_ZONE_KEYS.includes(name)) key += `\0${name}\0${value}`;
  });
  return remember(known, key, () => [
    readDirection(tags, implied, isImpliedOneway, 'forward'),
    readDirection(tags, implied, isImpliedOneway, 'backward'),
  ]);
}

function canBe<Value>(rule: Rule<Value>, wanted: (value: Value) => boolean): boolean {
  return wanted(rule.value) || (rule.timed ?? []).some(({ value }) => wanted(value));
}

/** Whether any vehicle may drive it at any time. */
export function isEverOpen({ access, flows }: DirectionFacts): boolean {
  return VEHICLE_TYPES.some(
    (vehicle) => canBe(access[vehicle], (value) => value !== 'no') && canBe(flows[vehicle], Boolean),
  );
}

/** The way's facts, or why it is no road. */
export function readWay(tags: Tags, known: KnownDirections): WayFacts | WaySkip {
  const roadClass = classOf(tags);
  const highway = word(tags, 'highway');
  if (NOT_IN_USE.includes(highway)) return 'notInUse';
  if (!roadClass) return 'notForCars';
  if (word(tags, 'disused') === 'yes' || word(tags, 'abandoned') === 'yes') return 'notInUse';
  if (word(tags, 'area') === 'yes') return 'areas';
  if (
    isSet(tags, 'impassable') ??
    ['smoothness', 'surface', 'status'].some((key) => word(tags, key) === 'impassable')
  ) {
    return 'impassable';
  }

  const roundabout = ['roundabout', 'circular'].includes(word(tags, 'junction'));
  const directions = readDirections(tags, roadClass, roundabout, known);
  if (!directions.some(isEverOpen)) {
    if (word(tags, 'oneway') === 'reversible') return 'reversible';
    return isForOthers(tags, roadClass) ? 'notForCars' : 'noAccess';
  }

  const roughnesses = Object.entries(ROUGHNESS).map(([key, values]) => values.get(word(tags, key)));
  const surface = word(tags, 'surface');
  const toll = VEHICLE_TYPES.filter(
    (vehicle) => readRule(tags, keyChain('toll', vehicle), false, (text) => text !== 'no').value,
  );
  const side = word(tags, 'driving_side');
  return {
    class: roadClass,
    link: highway.endsWith('_link') || undefined,
    roundabout: roundabout || undefined,
    tunnel: word(tags, 'tunnel') === 'building_passage' ? undefined : isSet(tags, 'tunnel'),
    bridge: isSet(tags, 'bridge'),
    layer: Number.parseInt(word(tags, 'layer')) || undefined,
    toll: toll.length > 0 ? toll : undefined,
    unpaved:
      (surface ? UNPAVED.includes(surface) : roadClass === 'track' && word(tags, 'tracktype') !== 'grade1') ||
      undefined,
    roughness: ROUGHNESS_ORDER.find((roughness) => roughnesses.includes(roughness)),
    ferrySeconds: roadClass === 'ferry' ? readDurationSeconds(tags.get('duration') ?? '') : undefined,
    drivesOnLeft: side === 'left' || side === 'right' ? side === 'left' : undefined,
    directions,
  };
}
