import { E7, haversineMeters } from '../geo.js';
import { remember } from '../remember.js';
import { parseJson, readDocument } from './document.js';
import type { Label } from './facts.js';
import type { Columns, HierarchyColumns, MapInfo } from './format.js';
import { Graph } from './graph.js';
import type { Junction, Road } from './ids.js';
import type { ColumnSource } from './map-file.js';
import { RoadIndex } from './road-index.js';
import { WayIndex } from './way-index.js';

const CROSSING_KMH = 30;
const [LEAST_HORIZON_HOURS, MOST_HORIZON_HOURS] = [2, 12];
const MOST_LABELS = 50_000;
const MS_PER_HOUR = 3_600_000;

function horizonOf({ bbox }: MapInfo): number {
  const [west, south, east, north] = bbox.map((degrees) => degrees * E7);
  const hours = haversineMeters(south, west, north, east) / 1000 / CROSSING_KMH;
  return Math.round(Math.min(Math.max(hours, LEAST_HORIZON_HOURS), MOST_HORIZON_HOURS) * MS_PER_HOUR);
}

/** An open map. What only some queries need is read when it is first asked for. */
export class RoadMap {
  readonly info: MapInfo;
  /** Longer than nearly every trip on this map. See engine/queries/leg-finder.ts. */
  readonly horizonMs: number;
  readonly graph: Graph;
  readonly index: RoadIndex;
  private readonly labels: Pick<Columns, 'firstLabelByte' | 'labelBytes' | 'junctionLabels'>;
  /** By label: those lately read. */
  private readonly parsedLabels = new Map<number, Label>();
  private exitLabels?: Map<Junction, number>;
  private loadedHierarchy?: HierarchyColumns;
  private wayIndex?: WayIndex;
  private loadedNodes?: Float64Array;

  constructor(private readonly file: ColumnSource) {
    const { info, ...facts } = readDocument(file);
    const roads = file.read(
      'firstPoint',
      'pointPosition',
      'roadLengthMeters',
      'roadWay',
      'roadFacts',
      'roadLabel',
      'edgeTail',
      'firstExit',
      'exitEdge',
    );
    const turns = file.read(
      'vertexEdge',
      'edgeVertex',
      'copyVertex',
      'firstTurn',
      'turnHead',
      'turnAngle',
      'turnFacts',
    );
    this.info = info;
    this.horizonMs = horizonOf(info);
    this.graph = new Graph(roads, turns, facts);
    this.index = new RoadIndex(roads, file.read('runTree', 'runRoad', 'runFirstPoint', 'roadIsFragment'));
    this.labels = file.read('firstLabelByte', 'labelBytes', 'junctionLabels');
  }

  get hierarchy(): HierarchyColumns {
    return this.loadHierarchy();
  }

  loadHierarchy(): HierarchyColumns {
    return (this.loadedHierarchy ??= this.file.read('treeParent', 'firstArc', 'arcTop'));
  }

  get ways(): WayIndex {
    return (this.wayIndex ??= new WayIndex(this.graph.roads.roadWay));
  }

  /** Builds now what the first closure of a way would otherwise wait for. */
  prepare(): void {
    this.wayIndex = this.ways;
  }

  get pointNode(): Float64Array {
    return (this.loadedNodes ??= this.file.read('pointNode').pointNode);
  }

  /** The road's name, or else its number, or else nothing. */
  nameOf(road: Road): string {
    const label = this.labelOf(road);
    return label.name ?? label.ref ?? '';
  }

  labelOf(road: Road): Label {
    return this.labelAt(this.graph.roads.roadLabel[road]);
  }

  /** The number of the motorway exit there. */
  exitAt(junction: Junction): string | undefined {
    if (!this.exitLabels) {
      const pairs = this.labels.junctionLabels;
      this.exitLabels = new Map();
      for (let at = 0; at < pairs.length; at += 2) this.exitLabels.set(pairs[at], pairs[at + 1]);
    }
    const index = this.exitLabels.get(junction);
    return index === undefined ? undefined : this.labelAt(index).exit;
  }

  private labelAt(index: number): Label {
    const { firstLabelByte, labelBytes } = this.labels;
    return remember(this.parsedLabels, index, () => {
      if (this.parsedLabels.size > MOST_LABELS) this.parsedLabels.clear();
      return parseJson(labelBytes, firstLabelByte[index], firstLabelByte[index + 1]) as Label;
    });
  }
}
