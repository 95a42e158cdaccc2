import type { RoadClass, RoadFacts, Roughness, SpeedLimit } from '../map/facts.js';
import { type CountryLimits, limitsIn } from './country-limits.js';

interface ClassSpeeds {
  /** The share of the limit that traffic averages. */
  share: number;
  /** Which of the country's limits holds where none is mapped. */
  zone: keyof CountryLimits;
  /** The most that is assumed where no limit is mapped, in km/h: such a road may as well be in a town. */
  unsigned: number;
  /** The most that the road allows under any limit, in km/h. */
  most: number;
}

const BY_CLASS: Record<Exclude<RoadClass, 'ferry'>, ClassSpeeds> = {
  motorway: { share: 0.85, zone: 'motorway', unsigned: 105, most: 125 },
  trunk: { share: 0.83, zone: 'motorway', unsigned: 85, most: 115 },
  primary: { share: 0.82, zone: 'rural', unsigned: 64, most: 100 },
  secondary: { share: 0.8, zone: 'rural', unsigned: 54, most: 90 },
  tertiary: { share: 0.8, zone: 'rural', unsigned: 40, most: 80 },
  unclassified: { share: 0.75, zone: 'rural', unsigned: 26, most: 65 },
  residential: { share: 0.75, zone: 'urban', unsigned: 25, most: 45 },
  living_street: { share: 0.75, zone: 'urban', unsigned: 10, most: 15 },
  service: { share: 0.75, zone: 'urban', unsigned: 15, most: 25 },
  driveway: { share: 0.75, zone: 'urban', unsigned: 8, most: 10 },
  track: { share: 0.75, zone: 'urban', unsigned: 12, most: 25 },
  pedestrian: { share: 0.75, zone: 'urban', unsigned: 6, most: 10 },
};

const MOST_BY_ROUGHNESS: Record<Roughness, number> = { firm: 60, uneven: 40, rough: 25, very_rough: 10 };
const SHARE_BY_ROUGHNESS: Record<Roughness, number> = { firm: 0.95, uneven: 0.85, rough: 0.7, very_rough: 0.5 };
const UNSIGNED_LINK_SHARE = 0.5;
const UNTIMED_FERRY_KMH = 10;
const LEAST_ROAD_KMH = 1;
/** What counts as the limit on a motorway that has none. */
const DERESTRICTED_KMH = 145;

export function travelSpeedKmh(road: RoadFacts, limit: SpeedLimit): number {
  if (road.class === 'ferry') return road.ferrySpeedKmh ?? UNTIMED_FERRY_KMH;
  const { share, zone, unsigned, most } = BY_CLASS[road.class];
  const under = (kmh: number | 'none'): number => Math.min(most, share * (kmh === 'none' ? DERESTRICTED_KMH : kmh));
  const isFast = road.class === 'motorway' || road.class === 'trunk';
  let speed: number;
  // Off the motorways, "none" says that the law is silent, not that the road is fast.
  if (limit === 'unknown' || (limit === 'none' && (!isFast || road.link))) {
    speed = Math.min(unsigned, under(limitsIn(road.country)[zone])) * (road.link ? UNSIGNED_LINK_SHARE : 1);
  } else {
    speed = under(limit);
  }
  if (road.roughness) speed = Math.min(speed * SHARE_BY_ROUGHNESS[road.roughness], MOST_BY_ROUGHNESS[road.roughness]);
  return Math.max(speed, LEAST_ROAD_KMH);
}
