import { Background } from './background.js';
import { ClosureLayer } from './closures/layer.js';
import type { ColumnSource } from './map/map-file.js';
import { RoadMap } from './map/road-map.js';
import { AvoidedAreas } from './queries/avoided-areas.js';
import type { Engine } from './queries/query.js';
import type { NamedVehicles } from './queries/vehicle-request.js';
import { Searches } from './searches.js';

export interface OpenEngine extends Engine {
  /** Empty until it is attached to a `ClosureState`. */
  layer: ClosureLayer;
  background: Background;
}

/** One thread's view of one map. */
export function openEngine(columns: ColumnSource, vehicles: NamedVehicles, background = new Background()): OpenEngine {
  const map = new RoadMap(columns);
  const layer = new ClosureLayer(map);
  const { effects } = layer;
  const searches = new Searches(map, effects, background);
  return { map, layer, effects, background, searches, areas: new AvoidedAreas(map), vehicles };
}
