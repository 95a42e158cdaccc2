import { LRUCache } from 'lru-cache';
import type { VehicleType } from '../map/facts.js';
import type { Graph } from '../map/graph.js';
import { remember } from '../remember.js';
import type { Avoidable } from './avoid.js';
import { CostModel, type Objective } from './cost-model.js';
import { VehicleClasses } from './vehicle-classes.js';
import { CAR, type Family, type Vehicle } from './vehicle.js';

/** One that has judged a whole map takes a few megabytes, and a new one is cheap. */
const MOST_MODELS = 32;

export interface Traffic {
  /** Counts updates, from 1. */
  id: number;
  /** By edge, 0 where there is no live speed. */
  msPerMeter: Float32Array;
  expiresAt: number;
}

/** A cost model that requests share. */
export class SharedModel extends CostModel {
  /** The vertices that searches have settled for want of a metric, and that metric's name. */
  effort = 0;
  effortFor = '';

  constructor(
    graph: Graph,
    vehicle: Vehicle | Family,
    objective: Objective,
    avoid: readonly Avoidable[],
    readonly traffic: Traffic | undefined,
    /** Models with the same name have the same costs. */
    readonly name: string,
    readonly isUsual: boolean,
  ) {
    super(graph, vehicle, objective, { avoid, liveMsPerMeter: traffic?.msPerMeter });
  }

  /** Models of one family differ only by the vehicle's size, load and top speed, and by what it avoids. */
  get family(): string {
    return `${this.vehicle.type} ${this.objective}${suffixOf(this.traffic)}`;
  }
}

/** How the names of costs that depend on an update of the speeds end. */
export const suffixOf = (traffic: Traffic | undefined): string => (traffic ? ` #${traffic.id}` : '');

/** The cost models of one map with one set of speeds. */
export class Models {
  private readonly usual: Partial<Record<Objective, SharedModel>> = {};
  private readonly families = new Map<string, SharedModel>();
  private readonly others = new LRUCache<string, SharedModel>({ max: MOST_MODELS });
  private classes?: VehicleClasses;

  constructor(
    private readonly graph: Graph,
    readonly traffic?: Traffic,
  ) {}

  of(objective: Objective, vehicle = CAR, avoid: readonly Avoidable[] = []): SharedModel {
    const usual = (this.usual[objective] ??= this.make('usual', CAR, objective, []));
    if (vehicle === CAR && avoid.length === 0) return usual;
    const classes = (this.classes ??= new VehicleClasses(this.graph.facts));
    const kind = classes.nameOf(vehicle);
    if (avoid.length === 0 && kind === classes.nameOf(CAR)) return usual;
    const name = `${kind} ${avoid.join()}`;
    return remember(this.others, `${name} ${objective}`, () => this.make(name, vehicle, objective, avoid));
  }

  /** It fits under every limit, avoids nothing, and finds every timed rule at its mildest. */
  family(objective: Objective, type: VehicleType): SharedModel {
    return remember(this.families, `${type} ${objective}`, () => this.make(`any ${type}`, { type }, objective, []));
  }

  private make(
    kind: string,
    vehicle: Vehicle | Family,
    objective: Objective,
    avoid: readonly Avoidable[],
  ): SharedModel {
    const name = `${kind} ${objective}${objective === 'time' ? suffixOf(this.traffic) : ''}`;
    return new SharedModel(this.graph, vehicle, objective, avoid, this.traffic, name, kind === 'usual');
  }
}

export function shared(model: CostModel): SharedModel {
  if (model instanceof SharedModel) return model;
  throw new Error('A search needs a cost model from Models.');
}
