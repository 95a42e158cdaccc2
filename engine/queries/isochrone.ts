import { MilepostError } from '../errors.js';
import { drawReach } from '../isochrone/draw.js';
import { outline } from '../isochrone/outline.js';
import { Reach } from '../isochrone/reach.js';
import { ATTRIBUTION } from '../map/format.js';
import { MS_PER_MINUTE } from '../time.js';
import { metersIn } from '../units.js';
import { causeNames } from './cause-text.js';
import { movedNotice, snapNotices } from './notices.js';
import { areasAround } from './open-places.js';
import { type Engine, Query } from './query.js';
import type { IsochroneOptions } from './requests.js';
import { type Isochrone, snappedPoint } from './responses.js';
import { rulesChangeNotices } from './rules-change.js';
import type { Place } from './snap.js';

export function findIsochrone(engine: Engine, options: IsochroneOptions): Isochrone {
  const { minutes, distances = [], direction, units, optimize = minutes ? 'time' : 'distance' } = options;
  const query = new Query(engine, { ...options, optimize }, [options.point]);
  const { map, searches } = query;
  const [stop] = query.stops;
  const sizes = [...new Set(minutes ?? distances)].sort((a, b) => a - b);
  const limits = sizes.map((size) => (minutes ? size * MS_PER_MINUTE : metersIn(size, units)));
  // A search back from the point cannot know when a vehicle is where.
  const costs = direction === 'to' ? query.costs.with({ clockStopsAt: 0 }) : query.costs;
  if (!options.vehicle && !options.avoid) costs.base.rememberTurns();
  const reachOf = (place: Place): Reach => new Reach(costs, limits, minutes !== undefined)[direction](place, searches);

  let place = stop.openChoices(stop.place, 0).at(0) ?? stop.place;
  const blockedBy = areasAround(query, place);
  if (blockedBy.length > 0) {
    throw new MilepostError('no_route', `The point lies in ${causeNames(blockedBy)}. Try avoiding less, or move it.`, {
      blockedBy,
    });
  }
  let reach = reachOf(place);
  if (stop.offFragment(place) !== place && !reach.isCutShort) reach = reachOf((place = stop.offFragment(place)));

  const raster = drawReach(map, reach, place, limits.length);
  const features = sizes.map((size, band): Isochrone['features'][number] => ({
    type: 'Feature',
    properties: minutes ? { minutes: size } : { distance: size, units },
    geometry: { type: 'MultiPolygon', coordinates: outline(raster, band) },
  }));
  const notices = place === stop.place ? snapNotices(stop, query) : [movedNotice(stop, place, query)];
  if (direction === 'to')
    notices.push(...rulesChangeNotices(query, minutes ? limits[limits.length - 1] : map.horizonMs));
  return {
    type: 'FeatureCollection',
    features: features.reverse(),
    point: snappedPoint(map, place),
    notices,
    ...(options.vehicle && { vehicle: query.vehicleUsed }),
    attribution: ATTRIBUTION,
  };
}
