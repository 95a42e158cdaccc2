// What the map knows about roads and turns, free of OSM's tag syntax and of any one vehicle's verdict.
// These shapes are stored as JSON in the map file, so they are part of its format.

export const VEHICLE_TYPES = ['car', 'van', 'truck'] as const;
export type VehicleType = (typeof VEHICLE_TYPES)[number];

/** `local` is only to reach or leave a stop. */
export type Access = 'yes' | 'local' | 'no';

/** Metres or tonnes. `weightRating` is the most that a vehicle is registered to weigh. */
export type Dimension = 'height' | 'width' | 'length' | 'weight' | 'weightRating' | 'axleLoad';

/** Days and hours, in the road's time zone. A later period overrides earlier ones on its days, unless it `adds`. */
export interface Period {
  /** Inclusive ranges, as MMDD for every year or YYYYMMDD. */
  dates?: [number, number][];
  /** 0 is Monday. */
  weekdays?: number[];
  holidays?: ('public' | 'school')[];
  /** Minutes after midnight. An overnight range ends above 1440. */
  minutes?: [number, number][];
  off?: true;
  adds?: true;
}

/** Holds when all of its parts do. */
export interface Condition {
  /** As the map spells it. */
  text: string;
  periods?: Period[];
  sizes?: { dimension: Dimension; is: '<' | '<=' | '=' | '>=' | '>'; value: number }[];
  /** `weather` and `others` (buses, permit holders) are read, but never hold for a routed vehicle. */
  circumstances?: ('local' | 'hazmat' | 'weather' | 'others')[];
  /** Some part could not be read. */
  unread?: true;
}

/** A value that replaces the plain one while its condition holds. The last that holds wins. */
export interface Timed<Value> {
  value: Value;
  when: Condition;
}

export interface Rule<Value> {
  value: Value;
  timed?: Timed<Value>[];
}

export type ByVehicle<Value> = Record<VehicleType, Rule<Value>>;

export interface Limit extends Rule<number | 'none' | 'unknown'> {
  dimension: Dimension;
  /** The tag that sets it, to name it to the user. */
  tag: string;
  /** Absent if it binds all. */
  vehicles?: VehicleType[];
}

/** Who may pass along a road in one direction, or through a node. */
export interface Passage {
  access: ByVehicle<Access>;
  limits?: Limit[];
  /** Access for hazardous loads, by kind: `any`, `water`, or an ADR tunnel category from `B` to `E`. */
  hazmat?: Record<string, Rule<Access>>;
}

/** km/h, `none` where the law sets no limit, or `unknown` where the map does not say. */
export type SpeedLimit = number | 'none' | 'unknown';

export interface DirectionFacts extends Passage {
  /** False against a one-way street. */
  flows: ByVehicle<boolean>;
  speedLimit: ByVehicle<SpeedLimit>;
}

export type RoadClass =
  | 'motorway'
  | 'trunk'
  | 'primary'
  | 'secondary'
  | 'tertiary'
  | 'unclassified'
  | 'residential'
  | 'living_street'
  | 'service'
  | 'driveway'
  | 'track'
  | 'pedestrian'
  | 'ferry';

/** From best to worst. Absent means smooth. */
export type Roughness = 'firm' | 'uneven' | 'rough' | 'very_rough';

export interface Region {
  /** ISO 3166-1 alpha-2, or empty at sea. */
  country: string;
  drivesOnLeft: boolean;
  timeZone: string;
}

export interface RoadFacts extends Region {
  class: RoadClass;
  link?: true;
  roundabout?: true;
  tunnel?: true;
  bridge?: true;
  layer?: number;
  toll?: VehicleType[];
  unpaved?: true;
  roughness?: Roughness;
  /** A ferry's length over its timetabled duration. */
  ferrySpeedKmh?: number;
  /** Along the way's own order, then against it. */
  directions: [DirectionFacts, DirectionFacts];
}

/** The words on a road's signs. */
export interface Label {
  name?: string;
  ref?: string;
  /** By language code. */
  names?: Record<string, string>;
  /** Signposted places and road numbers, along the way's own order and against it. */
  signs?: [Signpost, Signpost];
  exit?: string;
}

export interface Signpost {
  places?: string;
  refs?: string;
}

export interface NodeFacts {
  passage?: Passage;
  /** A gate or booth that takes time to pass. */
  gate?: true;
  toll?: true;
  miniRoundabout?: true;
}

export interface TurnBan {
  vehicles: VehicleType[];
  /** It binds only while this holds. */
  when?: Condition;
  /** It is lifted while one of these holds. */
  unless?: Condition[];
}

export interface TurnFacts extends NodeFacts {
  /**
   * `onward` continues where there is no choice of road. `u_turn_if_stuck` is open only to a vehicle
   * that has no other way on, for which the place is a dead end.
   */
  kind: 'onward' | 'junction' | 'u_turn' | 'u_turn_if_stuck';
  signal?: true;
  bans?: TurnBan[];
}
