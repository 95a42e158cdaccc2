import { once } from 'node:events';
import { createServer, IncomingMessage, type Server, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Express } from 'express';
import { endWithProblem } from './reply.js';

/** Node's default is 16 KiB, and OSRM's protocol puts all the points of a matrix or a trace in the URL. */
const MAX_HEADER_BYTES = 1024 * 1024;

/**
 * Express gives each request and response the app's prototypes, and V8 runs such changed objects several times slower.
 * Objects made from these classes have those prototypes from birth, so Express has nothing to change.
 */
function createFastServer(app: Express): Server {
  class AppRequest extends IncomingMessage {}
  class AppResponse<Request extends IncomingMessage> extends ServerResponse<Request> {}
  app.request = Object.setPrototypeOf(AppRequest.prototype, app.request) as Express['request'];
  app.response = Object.setPrototypeOf(AppResponse.prototype, app.response) as Express['response'];
  return createServer(
    { IncomingMessage: AppRequest, ServerResponse: AppResponse, maxHeaderSize: MAX_HEADER_BYTES },
    app,
  );
}

/** A request that Node cannot parse never reaches Express. */
function answerUnreadable(error: NodeJS.ErrnoException, socket: Duplex): void {
  if (error.code === 'HPE_HEADER_OVERFLOW') {
    endWithProblem(socket, 'too_large', `The URL and headers are over ${MAX_HEADER_BYTES} bytes. Use POST.`);
  } else if (error.code?.startsWith('HPE_')) {
    endWithProblem(socket, 'invalid_request', 'The request is not valid HTTP. Escape any spaces in the URL.');
  } else {
    socket.destroy();
  }
}

export async function listen(app: Express, port: number, host: string): Promise<Server> {
  const server = createFastServer(app).on('clientError', answerUnreadable).listen(port, host);
  await once(server, 'listening');
  return server;
}
