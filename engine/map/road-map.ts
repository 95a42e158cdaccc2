import { parseJson, readDocument } from './document.js';
import type { Label } from './facts.js';
import type { Columns, HierarchyColumns, MapInfo } from './format.js';
import { Graph } from './graph.js';
import type { Road } from './ids.js';
import type { MapFile } from './map-file.js';
import { RoadIndex } from './road-index.js';

/** An open map. What only some queries need is read when it is first asked for. */
export class RoadMap {
  readonly info: MapInfo;
  readonly graph: Graph;
  readonly index: RoadIndex;
  private readonly labels: Pick<Columns, 'firstLabelByte' | 'labelBytes'>;
  private loadedHierarchy?: HierarchyColumns;
  private loadedNodes?: Float64Array;

  constructor(private readonly file: MapFile) {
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
    this.graph = new Graph(roads, turns, facts);
    this.index = new RoadIndex(roads, file.read('runTree', 'runRoad', 'runFirstPoint', 'roadIsFragment'));
    this.labels = file.read('firstLabelByte', 'labelBytes');
  }

  get hierarchy(): HierarchyColumns {
    return (this.loadedHierarchy ??= this.file.read('treeParent', 'firstArc', 'arcTop'));
  }

  get pointNode(): Float64Array {
    return (this.loadedNodes ??= this.file.read('pointNode').pointNode);
  }

  /** The road's name, or else its number, or else nothing. */
  nameOf(road: Road): string {
    const { firstLabelByte, labelBytes } = this.labels;
    const index = this.graph.roads.roadLabel[road];
    const label = parseJson(labelBytes, firstLabelByte[index], firstLabelByte[index + 1]) as Label;
    return label.name ?? label.ref ?? '';
  }
}
