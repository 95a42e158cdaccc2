import { METERS_PER_MILE } from '../units.js';

/** A country's general speed limits for cars, in km/h. */
export interface CountryLimits {
  urban: number;
  rural: number;
  motorway: number | 'none';
}

const mph = (speed: number): number => (speed * METERS_PER_MILE) / 1000;

/** Urban, rural and motorway limits, and the countries that have them. Where limits vary by state, the common ones. */
const GROUPS: [number, number, number | 'none', string][] = [
  [50, 100, 'none', 'DE'],
  [50, 100, 130, 'AT'],
  [50, 100, 110, 'AU'],
  [50, 100, 100, 'NZ'],
  [50, 90, 140, 'BG PL'],
  [50, 90, 130, 'CZ GR HR HU IT LT LU RO SI SK UA'],
  [50, 90, 120, 'ES PT TR'],
  [50, 90, 90, 'EE IS LV'],
  [50, 80, 130, 'DK FR NL RS'],
  [50, 80, 120, 'CH FI IE'],
  [50, 80, 110, 'NO'],
  [50, 80, 100, 'CA CY'],
  [50, 80, 80, 'LI MT'],
  [50, 70, 120, 'BE'],
  [50, 70, 110, 'SE'],
  [50, 60, 110, 'TW'],
  [50, 50, 50, 'MC'],
  [60, 60, 100, 'JP'],
  [60, 90, 110, 'BY RU'],
  [60, 100, 120, 'ZA'],
  [60, 80, 110, 'BR'],
  [40, 110, 130, 'AR'],
  [40, 80, 100, 'PH'],
  [mph(30), mph(60), mph(70), 'GB IM'],
  [mph(25), mph(55), mph(65), 'US'],
  [mph(25), mph(55), mph(55), 'BZ'],
  [mph(25), mph(45), mph(50), 'BS'],
];

const ELSEWHERE: CountryLimits = { urban: 50, rural: 90, motorway: 120 };

const BY_COUNTRY = new Map(
  GROUPS.flatMap(([urban, rural, motorway, countries]) =>
    countries.split(' ').map((country): [string, CountryLimits] => [country, { urban, rural, motorway }]),
  ),
);

export function limitsIn(country: string): CountryLimits {
  return BY_COUNTRY.get(country) ?? ELSEWHERE;
}

type TruckLimits = Record<'rural' | 'motorway', number>;

/** Rural and motorway limits for the heaviest trucks, or their speed limiters where those are lower. */
const TRUCK_GROUPS: [number, number, string][] = [
  [60, 80, 'DE JP'],
  [60, 90, 'FR RO'],
  [70, 80, 'AT BG GR HU IT PL PT SI'],
  [70, 90, 'BE BY RS RU'],
  [75, 90, 'LU'],
  [80, 80, 'AR CH CZ DK FI LI NL NO UA ZA'],
  [90, 90, 'BR NZ SK'],
  [100, 100, 'AU CA'],
  [mph(50), 90, 'GB'],
  [mph(60), mph(65), 'US'],
];

export function truckLimitsIn(country: string): TruckLimits {
  const [rural, motorway] = TRUCK_GROUPS.find(([, , countries]) => countries.split(' ').includes(country)) ?? [80, 90];
  return { rural, motorway };
}
