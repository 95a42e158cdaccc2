import type { MapInfo } from './format.js';
import type { FactTables } from './graph.js';
import type { ColumnSource } from './map-file.js';

/** The part of a map file that is not arrays of numbers. */
export interface MapDocument extends FactTables {
  info: MapInfo;
}

export function parseJson(column: Uint8Array, start = 0, end = column.length): unknown {
  return JSON.parse(Buffer.from(column.buffer, start, end - start).toString());
}

export function readDocument(file: ColumnSource): MapDocument {
  return parseJson(file.read('documentBytes').documentBytes) as MapDocument;
}
