import type { Effects } from '../closures/effects.js';
import { AVOIDABLE } from '../cost/avoid.js';
import { LiveCosts, NO_CLOSURES } from '../cost/live-costs.js';
import type { Vehicle } from '../cost/vehicle.js';
import { type Language, languageFor } from '../directions/language.js';
import { toPosition } from '../geo.js';
import type { VehicleType } from '../map/facts.js';
import type { RoadMap } from '../map/road-map.js';
import type { Searches } from '../searches.js';
import { readTime } from '../time.js';
import type { Units } from '../units.js';
import type { AvoidedAreas } from './avoided-areas.js';
import { offMap } from './off-map.js';
import type { Point, QueryOptions, StopPoint } from './requests.js';
import type { VehicleUsed } from './responses.js';
import { type Place, Snapper } from './snap.js';
import { Stop, type StopKind } from './stop.js';
import { describeVehicle, type NamedVehicles, resolveVehicle } from './vehicle-request.js';

/** What all queries on one map share. */
export interface Engine {
  map: RoadMap;
  effects: Effects;
  searches: Searches;
  areas: AvoidedAreas;
  vehicles: NamedVehicles;
}

export function snapperFor({ map, searches }: Engine, vehicle: Vehicle, avoid?: QueryOptions['avoid']): Snapper {
  return new Snapper(map, searches.usual.of('time', vehicle, avoid && AVOIDABLE.filter((kind) => avoid[kind])));
}

/** What every kind of request comes down to: a vehicle, its costs from a time of departure, and stops on its roads. */
export class Query {
  readonly map: RoadMap;
  readonly searches: Searches;
  readonly effects: Effects;
  readonly units: Units;
  readonly vehicle: Vehicle;
  readonly snapper: Snapper;
  readonly stops: Stop[];
  readonly departAt: number;
  readonly costs: LiveCosts;
  private readonly loose: Partial<Record<VehicleType, LiveCosts>> = {};

  constructor(
    private readonly engine: Engine,
    private readonly options: QueryOptions,
    points: readonly StopPoint[],
    kind: StopKind = 'point',
  ) {
    const { map, searches, effects } = engine;
    this.map = map;
    this.searches = searches;
    this.effects = effects;
    this.units = options.units;
    const vehicle = (this.vehicle = resolveVehicle(options.vehicle, engine.vehicles));
    this.snapper = snapperFor(engine, vehicle, options.avoid);
    this.stops = this.snap(points, kind);
    const departAt = options.departAt
      ? readTime('departAt', options.departAt, this.zoneOf(this.stops[0].place))
      : Date.now();
    const model = searches.modelsAt(departAt).of(options.optimize, vehicle, this.snapper.costs.avoid);
    const barred = engine.areas.stretchesOf(options.avoid?.areas);
    this.departAt = departAt;
    this.costs = new LiveCosts(map.graph, model, effects, { departAt, vehicle, barred });
  }

  get language(): Language {
    return languageFor(this.options.language);
  }

  get wantsSteps(): boolean {
    return this.options.steps === true;
  }

  /** For the reply, if the request named one. */
  get vehicleUsed(): VehicleUsed | undefined {
    return this.options.vehicle && describeVehicle(this.vehicle);
  }

  /** Throws `off_map`. A point with only barred roads near it lies on one, so that `no_route` can say what bars it. */
  snap(points: readonly StopPoint[], kind: StopKind): Stop[] {
    return points.map((point, index) => {
      const place = this.snapper.forStop(point) ?? this.anyCarSnapper.around(point).at(0);
      if (!place) throw offMap(this.anyCarSnapper, point, index, kind, this.units);
      return new Stop(this, point, index, kind, place);
    });
  }

  nearestForAnyCar(point: Point): Place | undefined {
    return this.anyCarSnapper.nearest(toPosition(point)).at(0);
  }

  /** For a vehicle of this type with no limit, closure, timed rule or avoided road in its way. */
  looseCosts(type = this.vehicle.type): LiveCosts {
    const family = this.searches.modelsAt(this.departAt).family(this.options.optimize, type);
    return (this.loose[type] ??= new LiveCosts(this.map.graph, family, this.effects, NO_CLOSURES));
  }

  zoneOf({ road }: Place): string {
    return this.map.graph.factsOf(road).timeZone;
  }

  private get anyCarSnapper(): Snapper {
    return new Snapper(this.map, this.searches.usual.family('time', 'car'));
  }
}
