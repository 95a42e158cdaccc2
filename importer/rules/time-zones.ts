import lookUp from '@photostructure/tz-lookup';
import { remember } from '../../engine/remember.js';

/** How far off, in degrees, a zone of the right country is looked for. */
const SEARCH_DEGREES = [0.05, 0.1, 0.2, 0.4, 0.8];
const DIRECTIONS = [-1, 0, 1].flatMap((north) => [-1, 0, 1].map((east) => [north, east]));

/** Later versions of Node.js have a method in place of the property. */
interface LocaleWithZones {
  timeZones?: string[];
  getTimeZones?: () => string[] | undefined;
}

const zonesByCountry = new Map<string, string[]>();
const intlNames = new Map<string, string>();

function zonesOf(country: string): string[] {
  return remember(zonesByCountry, country, () => {
    const locale = new Intl.Locale(`und-${country}`) as LocaleWithZones;
    return locale.getTimeZones?.() ?? locale.timeZones ?? [];
  });
}

/** `Intl` lists some zones by their old names, such as Asia/Calcutta. */
function intlNameOf(timeZone: string): string {
  return remember(intlNames, timeZone, () => {
    try {
      return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
    } catch {
      return timeZone;
    }
  });
}

/** The lookup's borders are kilometres out, and the countries' are much finer. So a zone must be one of the country's own. */
export function timeZoneAt(lat: number, lon: number, country: string): string {
  const found = lookUp(lat, lon);
  const own = country ? zonesOf(country) : [];
  const isOwn = (zone: string): boolean => own.includes(zone) || own.includes(intlNameOf(zone));
  if (own.length === 0 || isOwn(found)) return found;
  for (const degrees of SEARCH_DEGREES) {
    for (const [north, east] of DIRECTIONS) {
      const [nearLat, nearLon] = [lat + north * degrees, lon + east * degrees];
      const near = Math.abs(nearLat) <= 90 && Math.abs(nearLon) <= 180 ? lookUp(nearLat, nearLon) : found;
      if (isOwn(near)) return near;
    }
  }
  return own.length === 1 ? own[0] : found;
}
