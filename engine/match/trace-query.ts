import { LiveCosts, NO_CLOSURES } from '../cost/live-costs.js';
import { E7 } from '../geo.js';
import { type Engine, Query, snapperFor } from '../queries/query.js';
import type { QueryOptions } from '../queries/requests.js';
import type { Place, Snapper } from '../queries/snap.js';
import { resolveVehicle } from '../queries/vehicle-request.js';

/** The roads as a past drive may have found them: no closure, no live speed, and each timed rule at its mildest. */
export interface PastRoads {
  snapper: Snapper;
  costs: LiveCosts;
}

export function pastRoads(engine: Engine, options: QueryOptions): PastRoads {
  const { map, searches, effects, areas } = engine;
  const vehicle = resolveVehicle(options.vehicle, engine.vehicles);
  const snapper = snapperFor(engine, vehicle, options.avoid);
  const model = searches.usual.of(options.optimize, vehicle, snapper.costs.avoid);
  const conditions = { ...NO_CLOSURES, vehicle, barred: areas.stretchesOf(options.avoid?.areas) };
  return { snapper, costs: new LiveCosts(map.graph, model, effects, conditions) };
}

/** A query with those costs, which departs when its first fix was taken unless the request says otherwise. */
export class TraceQuery extends Query {
  declare readonly costs: LiveCosts;
  declare readonly departAt: number;

  constructor(engine: Engine, options: QueryOptions, costs: LiveCosts, { position }: Place, time: number) {
    super(engine, options, [{ lat: position.latE7 / E7, lon: position.lonE7 / E7 }]);
    this.costs = costs;
    if (options.departAt === undefined && !Number.isNaN(time)) this.departAt = time;
  }
}
