import { once } from 'node:events';
import { createServer, IncomingMessage, type Server, ServerResponse } from 'node:http';
import type { Express } from 'express';

/** Room for the most via points that a route may have, which Node's default of 16 KiB lacks. */
const MAX_HEADER_BYTES = 64 * 1024;

/**
 * Express gives each request and response the app's prototypes, and V8 runs such changed objects several times slower.
 * Objects made from these classes have those prototypes from birth, so Express has nothing to change.
 */
export function createFastServer(app: Express): Server {
  class AppRequest extends IncomingMessage {}
  class AppResponse<Request extends IncomingMessage> extends ServerResponse<Request> {}
  app.request = Object.setPrototypeOf(AppRequest.prototype, app.request) as Express['request'];
  app.response = Object.setPrototypeOf(AppResponse.prototype, app.response) as Express['response'];
  return createServer(
    { IncomingMessage: AppRequest, ServerResponse: AppResponse, maxHeaderSize: MAX_HEADER_BYTES },
    app,
  );
}

export async function listen(app: Express, port: number, host: string): Promise<Server> {
  const server = createFastServer(app).listen(port, host);
  await once(server, 'listening');
  return server;
}
