import { readFileSync } from 'node:fs';
import { messageOf } from '../engine/errors.js';

export function readJsonFile(path: string, format = 'JSON'): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)));
  } catch (error) {
    throw new Error(`Cannot read ${path} as ${format} (${messageOf(error)}).`, { cause: error });
  }
}

/** The features or geometries of a GeoJSON file. */
export function readFeatures(path: string): unknown[] {
  const json = readJsonFile(path, 'GeoJSON');
  const { features, geometries } = Object(json) as Record<string, unknown>;
  return [features, geometries].find(Array.isArray) ?? [json];
}
