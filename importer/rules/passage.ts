// Access, size limits and hazardous loads: the rules that ways and nodes share.
import type { Access, ByVehicle, Dimension, Limit, Passage } from '../../engine/map/facts.js';
import type { Tags } from '../read/osm.js';
import { byVehicle, type Direction, KEY_SUFFIXES, keyChain, readRule, vehiclesOf } from './key-chain.js';
import { items, readLimit } from './values.js';

/** From most to least permissive: in a list, the most permissive item counts. */
const ACCESS_VALUES: [Access, string[]][] = [
  ['yes', 'yes permissive designated official public discouraged'.split(' ')],
  [
    'local',
    'destination delivery customers customer private permit residents residential restricted limited employees staff members visitors license licence goods hgv'.split(
      ' ',
    ),
  ],
  [
    'no',
    'no agricultural forestry emergency emergency_access military psv bus taxi foot bicycle horse moped motorcycle police disabled'.split(
      ' ',
    ),
  ],
];

const LIMIT_KEYS: Record<string, Dimension> = {
  maxheight: 'height',
  maxwidth: 'width',
  maxlength: 'length',
  maxweight: 'weight',
  maxweightrating: 'weightRating',
  maxaxleload: 'axleLoad',
};

const HAZMAT_KEYS = {
  any: 'hazmat',
  water: 'hazmat:water',
  B: 'hazmat:B',
  C: 'hazmat:C',
  D: 'hazmat:D',
  E: 'hazmat:E',
};

const LIMIT_KEY = `(${Object.keys(LIMIT_KEYS).join('|')})(:physical)?`;
export const SIZE_LIMIT_KEY = new RegExp(`^${LIMIT_KEY}${KEY_SUFFIXES}$`);
export const PASSAGE_KEY = new RegExp(
  `^(access|vehicle|motor_vehicle|motorcar|goods|hgv|hazmat(:water|:[B-E]|:adr_tunnel_cat)?|${LIMIT_KEY})${KEY_SUFFIXES}$`,
);

function readAccessValue(text: string): Access | undefined {
  const listed = items(text.replace(/[,|]/g, ';'));
  return ACCESS_VALUES.find(([, values]) => listed.some((item) => values.includes(item)))?.[0];
}

export function readAccess(tags: Tags, implied: Access, direction?: Direction): ByVehicle<Access> {
  return byVehicle((vehicle) => readRule(tags, keyChain('access', vehicle, direction), implied, readAccessValue));
}

/** For a pedestrian street or a wall, where `access=yes` is about people and only a tag about vehicles lets them through. */
export function readVehicleAccess(tags: Tags, direction: Direction): ByVehicle<Access> {
  return readAccess(new Map([...tags].filter(([key]) => !key.startsWith('access'))), 'no', direction);
}

function readLimits(tags: Tags, direction: Direction | undefined): Limit[] {
  const plainKeys = [...tags.keys()]
    .filter((key) => SIZE_LIMIT_KEY.test(key))
    .map((key) => key.replace(/(:forward|:backward)?(:conditional)?$/, ''));
  return [...new Set(plainKeys)].sort().flatMap((tag) => {
    const [key, ...suffixes] = tag.split(':');
    const dimension = LIMIT_KEYS[key];
    const rule = readRule(tags, keyChain(tag, undefined, direction), 'none', (text) => readLimit(text, dimension));
    if (rule.value === 'none' && !rule.timed) return [];
    const mode = suffixes.find((suffix) => suffix !== 'physical');
    return { dimension, tag, ...rule, vehicles: mode ? vehiclesOf(mode) : undefined };
  });
}

function readHazmat(tags: Tags, direction: Direction | undefined): Passage['hazmat'] {
  const category = (tags.get('hazmat:adr_tunnel_cat') ?? '').trim().toUpperCase();
  const rules = Object.entries(HAZMAT_KEYS)
    .map(([load, key]) => {
      const implied = load === category ? 'no' : 'yes';
      return [load, readRule(tags, keyChain(key, undefined, direction), implied, readAccessValue)] as const;
    })
    .filter(([, rule]) => rule.value !== 'yes' || rule.timed);
  return rules.length > 0 ? Object.fromEntries(rules) : undefined;
}

export function readPassage(tags: Tags, access: ByVehicle<Access>, direction?: Direction): Passage {
  const limits = readLimits(tags, direction);
  const hazmat = [...tags.keys()].some((key) => key.startsWith('hazmat')) ? readHazmat(tags, direction) : undefined;
  return { access, limits: limits.length > 0 ? limits : undefined, hazmat };
}

/** Whether it holds back any vehicle at any time. */
export function restrictsSome({ access, limits, hazmat }: Passage): boolean {
  return Boolean(limits ?? hazmat) || Object.values(access).some(({ value, timed }) => value !== 'yes' || timed);
}
