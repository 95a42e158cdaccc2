import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isMapFile } from '../engine/map/map-file.js';

/** The path itself, or the one map in that folder. */
export function findMap(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
  const maps = readdirSync(path)
    .map((name) => join(path, name))
    .filter((file) => !file.endsWith('.partial') && isMapFile(file));
  if (maps.length === 0) throw new Error(`There is no map in ${path}. Make one with "milepost import".`);
  if (maps.length > 1) throw new Error(`${path} holds several maps. Name one: ${maps.join(', ')}.`);
  return maps[0];
}
