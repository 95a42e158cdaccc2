import { readdirSync, statSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { messageOf } from '../engine/errors.js';
import { isMapFile } from '../engine/map/map-file.js';
import { openMap } from '../engine/router.js';
import { createApp } from '../server/app.js';
import { listen } from '../server/listen.js';
import { print } from './print.js';

export interface ServeFlags {
  port: number;
  host: string;
}

function findMap(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
  const maps = readdirSync(path)
    .map((name) => join(path, name))
    .filter((file) => !file.endsWith('.partial') && isMapFile(file));
  if (maps.length === 0) throw new Error(`There is no map in ${path}. Make one with "milepost import".`);
  if (maps.length > 1) throw new Error(`${path} holds several maps. Name one: ${maps.join(', ')}.`);
  return maps[0];
}

/** Returns the server's origin once it is listening. */
export async function runServe(mapOrFolder: string, { port, host }: ServeFlags): Promise<string> {
  const path = findMap(mapOrFolder);
  const router = openMap(path);
  router.prepare();
  const server = await listen(createApp(router), port, host).catch((error: unknown) => {
    throw new Error(`Cannot listen on ${host} port ${port} (${messageOf(error)}). Choose another --port or --host.`);
  });
  const origin = `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  print([`Serving ${path} at ${origin}`, `Map data ${router.info.attribution}`]);
  return origin;
}
