import type { AddressInfo } from 'node:net';
import type { MapChange } from '../engine/atlas/watcher.js';
import { messageOf } from '../engine/errors.js';
import { watchMaps } from '../engine/router.js';
import { createApp } from '../server/app.js';
import { listen } from '../server/listen.js';
import { type OpenFlags, openOptionsFrom } from './open.js';
import { print, printError } from './print.js';

export interface ServeFlags extends OpenFlags {
  port: number;
  host: string;
}

function onChange({ action, name, path, reason }: MapChange): void {
  if (reason) printError(`Refused the map "${name}": ${reason}`);
  else print([`The map "${name}" was ${action}: ${path}`]);
}

/** Returns the server's origin once it is listening. */
export async function runServe(paths: string[], { port, host, ...flags }: ServeFlags): Promise<string> {
  const router = await watchMaps(paths, { ...openOptionsFrom(flags), onChange });
  const server = await listen(createApp(router, { token: process.env.MILEPOST_TOKEN, host }), port, host).catch(
    (error: unknown) => {
      router.close();
      throw new Error(`Cannot listen on ${host} port ${port} (${messageOf(error)}). Choose another --port or --host.`);
    },
  );
  const origin = `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  const names = router.maps().maps.map(({ name }) => name);
  print([`Serving ${names.join(', ')} at ${origin}`, `Map data ${router.info.attribution}`]);
  return origin;
}
