import type { AddressInfo } from 'node:net';
import { messageOf } from '../engine/errors.js';
import { createApp } from '../server/app.js';
import { listen } from '../server/listen.js';
import { findMap } from './find-map.js';
import { type OpenFlags, openWith } from './open.js';
import { print } from './print.js';

export interface ServeFlags extends OpenFlags {
  port: number;
  host: string;
}

/** Returns the server's origin once it is listening. */
export async function runServe(mapOrFolder: string, { port, host, ...flags }: ServeFlags): Promise<string> {
  const path = findMap(mapOrFolder);
  const router = openWith(path, flags);
  router.prepare();
  const server = await listen(createApp(router, { token: process.env.MILEPOST_TOKEN, host }), port, host).catch(
    (error: unknown) => {
      throw new Error(`Cannot listen on ${host} port ${port} (${messageOf(error)}). Choose another --port or --host.`);
    },
  );
  const origin = `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  print([`Serving ${path} at ${origin}`, `Map data ${router.info.attribution}`]);
  return origin;
}
