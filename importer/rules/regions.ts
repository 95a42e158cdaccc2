import { driveSide, iso1A2Code } from '@rapideditor/country-coder';
import timeZoneAt from '@photostructure/tz-lookup';
import { E7 } from '../../engine/geo.js';
import type { Region } from '../../engine/map/facts.js';
import { Interner } from '../interner.js';
import { remember } from '../../engine/remember.js';

/** About a kilometre, which is as fine as the borders in the two lookups. */
const CELL_E7 = 100_000;
const CELLS_PER_PARALLEL = (360 * E7) / CELL_E7 + 1;

/** Finds the country, driving side and time zone of a position. Roads in one cell share the answer for its first. */
export class Regions {
  private readonly distinct = new Interner<Region>();
  private readonly indexByCell = new Map<number, number>();

  get all(): readonly Region[] {
    return this.distinct.values;
  }

  indexAt(latE7: number, lonE7: number): number {
    const cell = Math.floor(latE7 / CELL_E7) * CELLS_PER_PARALLEL + Math.floor(lonE7 / CELL_E7);
    return remember(this.indexByCell, cell, () => {
      const place: [number, number] = [lonE7 / E7, latE7 / E7];
      return this.distinct.add({
        country: iso1A2Code(place, { level: 'territory' }) ?? '',
        drivesOnLeft: driveSide(place) === 'left',
        timeZone: timeZoneAt(place[1], place[0]),
      });
    });
  }
}
