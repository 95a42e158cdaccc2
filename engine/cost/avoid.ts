import type { RoadFacts, TurnFacts, VehicleType } from '../map/facts.js';

export const AVOIDABLE = ['tolls', 'motorways', 'ferries', 'unpaved'] as const;
export type Avoidable = (typeof AVOIDABLE)[number];

export const IS_OF_KIND: Record<Avoidable, (road: RoadFacts, type: VehicleType) => boolean> = {
  tolls: ({ toll }, type) => toll?.includes(type) === true,
  motorways: (road) => road.class === 'motorway',
  ferries: (road) => road.class === 'ferry',
  unpaved: ({ unpaved }) => unpaved === true,
};

/** A booth on a road that is tolled only for others, such as trucks, takes no money from this vehicle. */
export function isTollBooth(turn: TurnFacts, ahead: RoadFacts, type: VehicleType): boolean {
  return turn.toll === true && (ahead.toll?.includes(type) ?? true);
}
