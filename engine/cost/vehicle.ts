import type { Dimension, VehicleType } from '../map/facts.js';

/** ADR's tunnel restriction codes. A load is barred from tunnels of its own category and of later ones. */
export const TUNNEL_CODES = ['B', 'C', 'D', 'E'] as const;

export interface Vehicle {
  type: VehicleType;
  size: Record<Dimension, number>;
  /** `true` is a load that every rule about hazardous loads binds. */
  hazmat: boolean | (typeof TUNNEL_CODES)[number];
  topSpeedKmh?: number;
}

/** Stands for all vehicles of a type at once, whatever their size and load. */
export interface Family {
  type: VehicleType;
  size?: undefined;
  hazmat?: undefined;
  topSpeedKmh?: undefined;
}

function usual(type: VehicleType, size: Omit<Vehicle['size'], 'weightRating'>): Vehicle {
  return { type, size: { ...size, weightRating: size.weight }, hazmat: false };
}

export const USUAL_VEHICLES: Record<VehicleType, Vehicle> = {
  car: usual('car', { height: 1.7, width: 1.9, length: 4.8, weight: 2, axleLoad: 1 }),
  van: usual('van', { height: 2.7, width: 2.1, length: 6, weight: 3.5, axleLoad: 2 }),
  truck: usual('truck', { height: 4, width: 2.55, length: 16.5, weight: 40, axleLoad: 11.5 }),
};

export const CAR = USUAL_VEHICLES.car;

/** Fits under every limit, so that only access and turn rules tell where it can go. */
export const SIZELESS_CAR = usual('car', { height: 0, width: 0, length: 0, weight: 0, axleLoad: 0 });

/** Absorbs the rounding in a conversion from feet or pounds, so a vehicle exactly at a limit passes. */
const CONVERSION_ERROR = 1e-9;

/** -1, 0 or 1, as a size is below, at or above a limit. */
export function compareSize(size: number, limit: number): number {
  return Math.abs(size - limit) <= CONVERSION_ERROR ? 0 : Math.sign(size - limit);
}
