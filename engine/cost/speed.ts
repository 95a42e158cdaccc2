import type { DirectionFacts, RoadClass, RoadFacts, Roughness, Rule, SpeedLimit, VehicleType } from '../map/facts.js';
import { type CountryLimits, limitsIn, truckLimitsIn } from './country-limits.js';
import type { Judge } from './judge.js';

export const MS_PER_METER_AT_1_KMH = 3600;

export interface Pace {
  msPerMeter: number;
  /** The vehicle keeps to this even where live traffic is faster. */
  leastMsPerMeter: number;
}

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

/** A vehicle that a limit of its own holds below the traffic drives close to that limit. */
const OWN_LIMIT_SHARE = 0.95;
/** Off the main roads, a truck is slower than the traffic. */
const TRUCK_SHARE = 0.9;
/** The share of a street's duration that a truck would add to its trip to keep off it. */
const TRUCK_DISLIKE: Partial<Record<RoadClass, number>> = {
  tertiary: 0.1,
  unclassified: 0.4,
  residential: 1,
  service: 1,
  living_street: 2,
  driveway: 2,
  track: 2,
  pedestrian: 2,
};

export function dislikeOf(road: RoadFacts, type: VehicleType): number {
  return type === 'truck' ? (TRUCK_DISLIKE[road.class] ?? 0) : 0;
}

function trafficKmh(road: RoadFacts, limit: SpeedLimit): number {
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

const inKmh = (limit: SpeedLimit): number => (typeof limit === 'number' ? limit : Infinity);

/** What a limit may come to. One that may or may not hold is kept to if it is the lower. */
function limitsUnder({ value, timed = [] }: Rule<SpeedLimit>, judge: Judge): SpeedLimit[] {
  let limits = [value];
  for (const rule of timed) {
    if (rule.when.circumstances?.includes('local')) continue;
    const outcomes = judge.truths(rule.when).flatMap((truth) =>
      limits.map((before) => {
        const applies = truth === 'holds' || (truth !== 'fails' && inKmh(rule.value) < inKmh(before));
        return applies ? rule.value : before;
      }),
    );
    limits = [...new Set(outcomes)];
  }
  return limits;
}

function truckLimitKmh(road: RoadFacts): number {
  const isDual = road.class === 'trunk' && road.directions.some(({ flows }) => !flows.car.value);
  return truckLimitsIn(road.country)[road.class === 'motorway' || isDual ? 'motorway' : 'rural'];
}

/** The fastest that it may come to. */
export function paceAlong(road: RoadFacts, { speedLimit }: DirectionFacts, judge: Judge): Pace {
  const { type, topSpeedKmh = Infinity } = judge.vehicle;
  const general = limitsUnder(speedLimit.car, judge);
  let kmh = Math.max(...general.map((limit) => trafficKmh(road, limit)));
  let mostKmh = Infinity;
  if (road.class !== 'ferry') {
    const byLaw = type === 'truck' ? truckLimitKmh(road) : Infinity;
    const isSigned = (own: SpeedLimit, limit: SpeedLimit): own is number => typeof own === 'number' && own !== limit;
    // A sign for this kind of vehicle replaces the country's limit for it.
    const hasOwnSign = type !== 'car' && JSON.stringify(speedLimit[type]) !== JSON.stringify(speedLimit.car);
    const ownLimits = hasOwnSign
      ? limitsUnder(speedLimit[type], judge).flatMap((own) =>
          general.map((limit) => (isSigned(own, limit) ? own : byLaw)),
        )
      : [byLaw];
    mostKmh = Math.max(Math.min(OWN_LIMIT_SHARE * Math.max(...ownLimits), topSpeedKmh), LEAST_ROAD_KMH);
    if (type === 'truck' && road.class !== 'motorway' && road.class !== 'trunk') kmh *= TRUCK_SHARE;
  }
  return {
    msPerMeter: MS_PER_METER_AT_1_KMH / Math.min(kmh, mostKmh),
    leastMsPerMeter: MS_PER_METER_AT_1_KMH / mostKmh,
  };
}
