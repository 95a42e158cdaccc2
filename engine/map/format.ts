// The map file's layout, shared by the importer that writes it and the engine that reads it.
import type { Edge, Ids, Junction, Road, Vertex } from './ids.js';

/** "MLPT", in SQLite's `application_id`. */
export const APPLICATION_ID = 0x4d4c5054;
/** In SQLite's `user_version`. A released version must stay readable. */
export const FORMAT_VERSION = 1;
export const ATTRIBUTION = '© OpenStreetMap contributors, ODbL';

export const DEGREES_PER_ANGLE_STEP = 2;

/** A `first...` column has one entry more than its owners: owner `i` has items `first[i]` up to `first[i + 1]`. */
export interface RoadColumns {
  /** Into `pointPosition` and `pointNode`, by road. Both ends are included. */
  firstPoint: Int32Array;
  /** Latitude and longitude of each point, interleaved. */
  pointPosition: Int32Array;
  roadLengthMeters: Float32Array;
  roadWay: Float64Array;
  /** Index into the road facts. */
  roadFacts: Int32Array;
  /** Index into the labels. */
  roadLabel: Int32Array;
  /** The junction that each edge leaves. */
  edgeTail: Ids<Junction>;
  /** Into `exitEdge`, by junction. */
  firstExit: Int32Array;
  /** Every edge that leaves a junction, whether or not it may be driven. */
  exitEdge: Ids<Edge>;
}

export interface TurnColumns {
  vertexEdge: Ids<Edge>;
  /** An edge's own vertex, or NONE if nothing ever drives it. */
  edgeVertex: Ids<Vertex>;
  /** The copies that via-way restrictions add. */
  copyVertex: Ids<Vertex>;
  /** Into the `turn...` columns, by vertex. */
  firstTurn: Int32Array;
  turnHead: Ids<Vertex>;
  /** In steps of DEGREES_PER_ANGLE_STEP; right is positive. */
  turnAngle: Int8Array;
  /** Index into the turn facts. */
  turnFacts: Uint16Array;
}

export interface SnapColumns {
  /** A flatbush R-tree over runs: a few consecutive segments of one road. */
  runTree: Uint8Array;
  runRoad: Ids<Road>;
  runFirstPoint: Int32Array;
  /** 1 for a road in a small part of the network that cars cannot both reach and leave. */
  roadIsFragment: Uint8Array;
}

/** See engine/hierarchy/shape.ts. */
export interface HierarchyColumns {
  treeParent: Ids<Vertex>;
  firstArc: Int32Array;
  arcTop: Ids<Vertex>;
}

export interface DetailColumns {
  /** OSM node ids. */
  pointNode: Float64Array;
  /** Labels, as JSON texts end to end. */
  firstLabelByte: Int32Array;
  labelBytes: Uint8Array;
  /** Pairs of a junction and the label of its motorway exit. */
  junctionLabels: Int32Array;
  /** One JSON text: `{ info, roadFacts, turnFacts }`. */
  documentBytes: Uint8Array;
}

export type Columns = RoadColumns & TurnColumns & SnapColumns & HierarchyColumns & DetailColumns;

export const SEGMENTS_PER_RUN = 8;

export const ARRAY_TYPES = { Int8Array, Uint8Array, Uint16Array, Int32Array, Float32Array, Float64Array };

export type ColumnArray = Int8Array | Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array;

export const SCHEMA = `
  CREATE TABLE columns (name TEXT PRIMARY KEY, type TEXT NOT NULL, length INTEGER NOT NULL, stride INTEGER NOT NULL);
  CREATE TABLE chunks (name TEXT NOT NULL, start INTEGER NOT NULL, crc32 INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (name, start));
`;

export interface MapInfo {
  /** File name of the extract. */
  source: string;
  /** When the extract was taken from OpenStreetMap, if it says. */
  dataDate: string | null;
  importedAt: string;
  attribution: string;
  /** West, south, east, north. */
  bbox: [number, number, number, number];
  countries: string[];
  timeZones: string[];
  junctions: number;
  roads: number;
  roadKilometers: number;
  turns: number;
}
