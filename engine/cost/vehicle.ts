import type { Dimension, VehicleType } from '../map/facts.js';

export interface Vehicle {
  type: VehicleType;
  size: Record<Dimension, number>;
}

export const CAR: Vehicle = {
  type: 'car',
  size: { height: 1.7, width: 1.9, length: 4.8, weight: 2, weightRating: 2, axleLoad: 1 },
};

/** Fits under every limit, so that only access and turn rules tell where it can go. */
export const SIZELESS_CAR: Vehicle = {
  type: 'car',
  size: { height: 0, width: 0, length: 0, weight: 0, weightRating: 0, axleLoad: 0 },
};
