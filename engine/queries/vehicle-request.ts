// A vehicle as a request or a config file gives it, and as a reply shows it.
import { z } from 'zod';
import { CAR, TUNNEL_CODES, USUAL_VEHICLES, type Vehicle } from '../cost/vehicle.js';
import { MilepostError } from '../errors.js';
import { VEHICLE_TYPES } from '../map/facts.js';
import { readKmh } from '../measures.js';
import { fields, measure, withUnit } from './fields.js';
import type { VehicleUsed } from './responses.js';
import { quote } from './validate.js';

/** With no type, a heavier vehicle is a truck. */
const LIGHT_TONNES = 3.5;
const [LEAST_TOP_KMH, MOST_TOP_KMH] = [1, 500];

const speedError = `Give a number of km/h from ${LEAST_TOP_KMH} to ${MOST_TOP_KMH}, or text with its unit such as "55 mph".`;

export const vehicleFields = fields(
  {
    type: z.string({ error: `Give one of: ${VEHICLE_TYPES.join(', ')}.` }).optional(),
    height: measure('height').optional(),
    width: measure('width').optional(),
    length: measure('length').optional(),
    weight: measure('weight').optional(),
    weightRating: measure('weightRating').optional(),
    axleLoad: measure('axleLoad').optional(),
    hazmat: z
      .literal([true, false, ...TUNNEL_CODES], {
        error: `Give true, false, or a tunnel code: ${TUNNEL_CODES.join(', ')}.`,
      })
      .optional(),
    topSpeed: withUnit(readKmh, speedError)
      .refine((kmh) => kmh >= LEAST_TOP_KMH && kmh <= MOST_TOP_KMH, { error: speedError })
      .optional(),
  },
  'a type or name such as "truck", or an object such as {"type": "truck", "height": 4}',
);

type VehicleFields = z.output<typeof vehicleFields>;
export type VehicleRequest = string | z.input<typeof vehicleFields>;
export type NamedVehicles = ReadonlyMap<string, Vehicle>;

export const vehicleRequest = z
  .custom<VehicleRequest>()
  .transform((vehicle) => (typeof vehicle === 'string' ? { type: vehicle } : vehicle))
  .pipe(vehicleFields);

export const vehiclesByName = z.record(z.string(), vehicleRequest, { error: 'Give an object of vehicles by name.' });

const TYPES: NamedVehicles = new Map(Object.entries(USUAL_VEHICLES));

export function resolveVehicle(given: VehicleFields | undefined, named: NamedVehicles, field = 'vehicle'): Vehicle {
  if (!given) return CAR;
  const { type, hazmat, topSpeed, ...sizes } = given;
  const heaviest = Math.max(sizes.weight ?? 0, sizes.weightRating ?? 0, sizes.axleLoad ?? 0);
  const name = type ?? (heaviest > LIGHT_TONNES ? 'truck' : 'car');
  const base = named.get(name) ?? TYPES.get(name.toLowerCase());
  if (!base) {
    const known = [...new Set([...TYPES.keys(), ...named.keys()])].join(', ');
    throw new MilepostError('invalid_request', `${field}: There is no vehicle ${quote(name)}. Give one of: ${known}.`);
  }
  const { height = base.size.height, width = base.size.width, length = base.size.length } = sizes;
  const { weight = Math.min(base.size.weight, sizes.weightRating ?? Infinity), axleLoad = base.size.axleLoad } = sizes;
  // A type's usual rating says nothing of a vehicle of another weight, but a named vehicle keeps its own when part-loaded.
  const { weightRating = named.has(name) ? Math.max(weight, base.size.weightRating) : weight } = sizes;
  return {
    type: base.type,
    size: { height, width, length, weight, weightRating, axleLoad },
    hazmat: hazmat ?? base.hazmat,
    topSpeedKmh: topSpeed ?? base.topSpeedKmh,
  };
}

export function nameVehicles(given: Record<string, VehicleFields> = {}): NamedVehicles {
  const resolved = Object.entries(given).map(
    ([name, one]) => [name, resolveVehicle(one, new Map(), `vehicles.${name}`)] as const,
  );
  return new Map(resolved);
}

export function describeVehicle({ type, size, hazmat, topSpeedKmh }: Vehicle): VehicleUsed {
  // Hides the last digits of a conversion from feet or pounds.
  const rounded = Object.entries({ ...size, ...(topSpeedKmh && { topSpeed: topSpeedKmh }) }).map(([name, value]) => [
    name,
    Math.round(value * 1e9) / 1e9,
  ]);
  return { type, ...Object.fromEntries(rounded), hazmat } as VehicleUsed;
}
