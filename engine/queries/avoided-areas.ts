import { LRUCache } from 'lru-cache';
import { addByEdge, bothWays, type EffectsByEdge, shutting } from '../closures/effects.js';
import { inPolygons, MOST_POLYGON_ROADS } from '../closures/locate.js';
import { MilepostError } from '../errors.js';
import type { RoadMap } from '../map/road-map.js';
import { remember } from '../remember.js';
import type { Area } from './requests.js';

/** About as many bytes as a stretch takes up. */
const BYTES_PER_EDGE = 200;
const BUDGET_BYTES = 128e6;
const MOST_KEPT = 64;

/** Finds the roads in the areas that a request avoids, and remembers those of recent requests. */
export class AvoidedAreas {
  private readonly known = new LRUCache<string, EffectsByEdge>({
    max: MOST_KEPT,
    maxSize: BUDGET_BYTES,
    sizeCalculation: (barred, key) => BYTES_PER_EDGE * barred.size + key.length,
  });

  constructor(private readonly map: RoadMap) {}

  stretchesOf(areas: Area[] | undefined): EffectsByEdge | undefined {
    return areas?.length ? remember(this.known, JSON.stringify(areas), () => this.find(areas)) : undefined;
  }

  private find(areas: Area[]): EffectsByEdge {
    const barred: EffectsByEdge = new Map();
    let stretchCount = 0;
    areas.forEach(({ geometry, name }, area) => {
      const stretches = inPolygons(this.map, geometry)?.stretches ?? [];
      // Taken as given, such an area would avoid nothing, and the route would run straight through the real one.
      if (stretches.length === 0 && this.isSwapped(geometry.coordinates.flat(3).slice(0, 2))) {
        const advice = 'Positions are [longitude, latitude], and these look swapped.';
        throw new MilepostError('invalid_request', `avoid.areas[${area}]: ${advice}`);
      }
      if ((stretchCount += stretches.length) > MOST_POLYGON_ROADS) {
        throw new MilepostError(
          'too_large',
          `avoid.areas: They hold over ${MOST_POLYGON_ROADS} roads. Give smaller areas.`,
        );
      }
      addByEdge(barred, shutting({ kind: 'avoid', avoid: 'areas', area, name }, bothWays(stretches)));
    });
    return barred;
  }

  private isSwapped([x, y]: number[]): boolean {
    const [west, south, east, north] = this.map.info.bbox;
    const isNear = (lon: number, lat: number): boolean =>
      lon > west - 1 && lon < east + 1 && lat > south - 1 && lat < north + 1;
    return !isNear(x, y) && isNear(y, x);
  }
}
