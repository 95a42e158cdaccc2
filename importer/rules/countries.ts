import { driveSide, featuresContaining, featuresIn, iso1A2Code } from '@rapideditor/country-coder';
import { E7 } from '../../engine/geo.js';
import type { Region } from '../../engine/map/facts.js';
import { remember } from '../../engine/remember.js';

export type Country = Omit<Region, 'timeZone'>;

/** From about 60 km down to 1 km. Each cell lies in one of the size before. */
const CELL_SIZES_E7 = [6_400_000, 800_000, 100_000];
const FINEST_E7 = CELL_SIZES_E7[CELL_SIZES_E7.length - 1];
const CELLS_PER_PARALLEL = (360 * E7) / FINEST_E7 + 2;

export function cellOf(latE7: number, lonE7: number, size = FINEST_E7): number {
  return Math.floor(latE7 / size) * CELLS_PER_PARALLEL + Math.floor(lonE7 / size);
}

export function countryAt(latE7: number, lonE7: number): Country {
  const place: [number, number] = [lonE7 / E7, latE7 / E7];
  return { country: iso1A2Code(place, { level: 'territory' }) ?? '', drivesOnLeft: driveSide(place) === 'left' };
}

/** A state whose territories differ, such as Britain with Gibraltar, has the side of most of them. */
export function countryNamed(country: string): Country {
  const sides = featuresIn(country).flatMap(({ properties }) => properties.driveSide ?? []);
  const isMostlyLeft = 2 * sides.filter((side) => side === 'left').length > sides.length;
  return { country, drivesOnLeft: driveSide(country) ? driveSide(country) === 'left' : isMostlyLeft };
}

/** Looks a country up once for a whole cell, where no border crosses it. */
export class CountryCells {
  private readonly byCell = CELL_SIZES_E7.map(() => new Map<number, Country | null>());

  /** Null if even the finest cell around the position is on a border. */
  around(latE7: number, lonE7: number): Country | null {
    for (const [level, size] of CELL_SIZES_E7.entries()) {
      const sole = remember(this.byCell[level], cellOf(latE7, lonE7, size), () => {
        const [west, south] = [lonE7, latE7].map((value) => (Math.floor(value / size) * size) / E7);
        const box = featuresContaining([west, south, west + size / E7, south + size / E7]);
        const here = countryAt(latE7, lonE7);
        // The unions and continents that a country is in are listed too, with no geometry.
        return box.filter(({ geometry }) => geometry as unknown).length <= (here.country ? 1 : 0) ? here : null;
      });
      if (sole) return sole;
    }
    return null;
  }
}
