import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll } from 'vitest';
import { createApp } from '../../server/app.js';
import { listen } from '../../server/listen.js';

const servers = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

/** Serves an app on loopback, and gives a function that asks it. Unlike `fetch`, it can set any header. */
export async function clientFor(app) {
  const server = await listen(app, 0, '127.0.0.1');
  servers.push(server);
  const origin = `http://127.0.0.1:${server.address().port}`;
  const ask = async (path, body, method = body === undefined ? 'GET' : 'POST', headers = {}) => {
    const sent = request(origin + path, {
      method,
      agent: false,
      headers: { 'Content-Type': 'application/json', ...headers },
    });
    const [response] = await once(sent.end(typeof body === 'string' ? body : JSON.stringify(body)), 'response');
    const reply = await text(response);
    return { status: response.statusCode, headers: new Headers(response.headers), body: reply && JSON.parse(reply) };
  };
  return Object.assign(ask, { server, origin });
}

/** `access.host` is only what the app is told: the server always listens on loopback. */
export const serve = (router, access) => clientFor(createApp(router, { host: '127.0.0.1', ...access }));
