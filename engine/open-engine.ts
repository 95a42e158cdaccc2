import { Background } from './background.js';
import { ClosureState } from './closures/closure-state.js';
import type { ClosureStore } from './closures/store.js';
import type { ColumnSource } from './map/map-file.js';
import { RoadMap } from './map/road-map.js';
import { AvoidedAreas } from './queries/avoided-areas.js';
import type { Engine } from './queries/query.js';
import type { NamedVehicles } from './queries/vehicle-request.js';
import { Searches } from './searches.js';

export interface OpenEngine extends Engine {
  state: ClosureState;
  background: Background;
}

/** One thread's view of a map and its closures. */
export function openEngine(columns: ColumnSource, store: ClosureStore, vehicles: NamedVehicles): OpenEngine {
  const map = new RoadMap(columns);
  const state = new ClosureState(map, store);
  const { effects } = state;
  const background = new Background();
  const searches = new Searches(map, effects, background);
  return { map, state, effects, background, searches, areas: new AvoidedAreas(map), vehicles };
}
