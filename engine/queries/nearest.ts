import { haversineMeters, type Position, toPosition } from '../geo.js';
import { ATTRIBUTION } from '../map/format.js';
import type { Road } from '../map/ids.js';
import type { RoadMap } from '../map/road-map.js';
import { inUnits } from '../units.js';
import { offMap } from './off-map.js';
import { type Engine, snapperFor } from './query.js';
import type { NearestOptions, QueryOptions } from './requests.js';
import { type Nearest, snappedPoint } from './responses.js';
import type { Place } from './snap.js';
import { resolveVehicle } from './vehicle-request.js';

function nearestNode(map: RoadMap, road: Road, { latE7, lonE7 }: Position): number {
  const { firstPoint, pointPosition } = map.graph.roads;
  let nearest = firstPoint[road];
  let leastMeters = Infinity;
  for (let point = firstPoint[road]; point < firstPoint[road + 1]; point++) {
    const meters = haversineMeters(latE7, lonE7, pointPosition[2 * point], pointPosition[2 * point + 1]);
    if (meters < leastMeters) [nearest, leastMeters] = [point, meters];
  }
  return map.pointNode[nearest];
}

export function placesNear(
  engine: Engine,
  { point, limit, units, vehicle }: NearestOptions,
  avoid?: QueryOptions['avoid'],
): Place[] {
  const snapper = snapperFor(engine, resolveVehicle(vehicle, engine.vehicles), avoid);
  const places = snapper.around(point, limit);
  if (places.length === 0) throw offMap(snapper, point, 0, 'point', units);
  return places;
}

export function findNearest(engine: Engine, options: NearestOptions): Nearest {
  const { map } = engine;
  const { point, units } = options;
  const places = placesNear(engine, options);
  const results = places.map((place) => ({
    ...snappedPoint(map, place),
    distance: inUnits(place.offsetMeters, units),
    way: map.graph.roads.roadWay[place.road],
    node: nearestNode(map, place.road, toPosition(point)),
  }));
  return { results, units, attribution: ATTRIBUTION };
}
