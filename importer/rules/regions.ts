import { E7 } from '../../engine/geo.js';
import type { Region } from '../../engine/map/facts.js';
import { remember } from '../../engine/remember.js';
import { Area } from '../area.js';
import { Interner } from '../interner.js';
import type { RegionOverride, Settings } from '../options.js';
import { cellOf, type Country, countryAt, CountryCells, countryNamed } from './countries.js';
import { timeZoneAt } from './time-zones.js';

/** Finds the country, driving side and time zone of a position. Away from borders, a cell shares the answer for its first. */
export class Regions {
  private readonly distinct = new Interner<Region>();
  private readonly countries = new CountryCells();
  private readonly namedCountries = new Map<string, Country>();
  private readonly areas: (RegionOverride & { area: Area })[];
  private readonly indexByCell = new Map<number, number>();

  constructor(private readonly settings: Settings) {
    this.areas = (settings.regions ?? []).map((region) => ({ ...region, area: new Area(region.area) }));
  }

  get all(): readonly Region[] {
    return this.distinct.values;
  }

  indexAt(latE7: number, lonE7: number): number {
    if (this.areas.length > 0) {
      const around = this.areas.filter(({ area }) => area.contains(latE7, lonE7));
      if (around.length > 0) return this.find(latE7, lonE7, around);
    }
    const cell = cellOf(latE7, lonE7);
    let index = this.indexByCell.get(cell);
    if (index === undefined) {
      index = this.find(latE7, lonE7, []);
      if (this.countries.around(latE7, lonE7)) this.indexByCell.set(cell, index);
    }
    return index;
  }

  /** The last area that gives a fact decides it; then the options for the whole map; then the lookups. */
  private find(latE7: number, lonE7: number, areas: RegionOverride[]): number {
    const given = <Key extends keyof RegionOverride>(key: Key): RegionOverride[Key] =>
      areas.findLast((area) => area[key])?.[key] ?? this.settings[key];
    const [named, side] = [given('country'), given('drivingSide')];
    const { country, drivesOnLeft } = named
      ? remember(this.namedCountries, named, () => countryNamed(named))
      : (this.countries.around(latE7, lonE7) ?? countryAt(latE7, lonE7));
    return this.distinct.add({
      country,
      drivesOnLeft: side ? side === 'left' : drivesOnLeft,
      timeZone: given('timeZone') ?? timeZoneAt(latE7 / E7, lonE7 / E7, country),
    });
  }
}
