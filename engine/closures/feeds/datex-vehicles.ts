// Reads which vehicles a DATEX II measure is for.
import { VEHICLE_TYPES, type VehicleType } from '../../map/facts.js';
import { quote } from '../../queries/validate.js';
import { readLimit } from './field-values.js';
import type { Outcome } from './records.js';
import { childText, type Element, textIn, textsIn } from './xml.js';

const TYPES = new Map<string, readonly VehicleType[]>([
  ['anyVehicle', VEHICLE_TYPES],
  ['car', ['car']],
  ['passengerCar', ['car']],
  ['carOrLightVehicle', ['car', 'van']],
  ['van', ['van']],
  ['lightCommercialVehicle', ['van']],
  ['lorry', ['truck']],
  ['heavyGoodsVehicle', ['truck']],
  ['heavyVehicle', ['truck']],
]);
const SIZES = new Map([
  ['heightCharacteristic', { field: 'maxHeight', dimension: 'height', amount: 'vehicleHeight' } as const],
  ['widthCharacteristic', { field: 'maxWidth', dimension: 'width', amount: 'vehicleWidth' } as const],
  ['grossWeightCharacteristic', { field: 'maxWeight', dimension: 'weight', amount: 'grossVehicleWeight' } as const],
]);
/** A limit admits a vehicle of just that size, so "or equal" needs one a little lower. */
const JUST_UNDER = 0.001;

function limitOf(characteristic: Element): Outcome {
  const size = SIZES.get(characteristic.name);
  if (!size) return `It selects vehicles by ${quote(characteristic.name)}, which a closure cannot express.`;
  const operator = childText(characteristic, 'comparisonOperator') ?? '';
  // Early schemas spell it "greather".
  if (!/^greath?erThan/.test(operator))
    return `It is for vehicles whose ${size.dimension} is ${quote(operator)} a value, which is no upper limit.`;
  const limit = readLimit(size.dimension, textIn(characteristic, size.amount));
  return { [size.field]: operator.endsWith('OrEqualTo') ? limit - JUST_UNDER : limit };
}

/** The terms for one set of characteristics, all of which a vehicle must have. */
export function selectionOf(characteristics: Element): Outcome {
  const named = textsIn(characteristics, 'vehicleType');
  const vehicles = VEHICLE_TYPES.filter((type) => named.some((name) => TYPES.get(name)?.includes(type)));
  if (named.length > 0 && vehicles.length === 0)
    return `It is for ${quote(named.join(', '))}, not for cars, vans or trucks as such.`;
  const others = characteristics.children.filter(({ name }) => name !== 'vehicleType');
  if (others.length > 1)
    return 'It is for vehicles that meet several conditions at once, which a closure cannot express.';
  const limit = others.length > 0 ? limitOf(others[0]) : {};
  if (typeof limit === 'string') return limit;
  return vehicles.length % VEHICLE_TYPES.length === 0 ? limit : { ...limit, vehicles };
}
