import { type ServerResponse, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { RequestHandler } from 'express';
import { type ErrorCode, MilepostError } from '../engine/errors.js';

type ProblemCode = ErrorCode | 'unauthorized' | 'method_not_allowed' | 'unsupported_media_type' | 'internal_error';

const STATUS: Record<ProblemCode, number> = {
  invalid_request: 400,
  unauthorized: 401,
  not_found: 404,
  method_not_allowed: 405,
  too_large: 413,
  unsupported_media_type: 415,
  off_map: 422,
  no_route: 422,
  invalid_extract: 500,
  invalid_map: 500,
  invalid_closures: 500,
  internal_error: 500,
  busy: 503,
};

const JSON_TYPE = 'application/json; charset=utf-8';
const BYTES_PER_TURN = 1 << 20;

/** Goes past `response.json`, which would work out the same headers again for every reply. */
function send(response: ServerResponse, status: number, type: string, body: Uint8Array, headers: string[] = []): void {
  response.writeHead(status, ['Content-Type', type, 'Content-Length', String(body.length), ...headers]).end(body);
}

/** `headers` are names and values, alternating. Given here, they cost less than with `setHeader`. */
export function sendJsonBytes(response: ServerResponse, body: Uint8Array, status = 200, headers?: string[]): void {
  send(response, status, JSON_TYPE, body, headers);
}

export function sendJsonPieces(response: ServerResponse, pieces: Uint8Array[]): void {
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  response.writeHead(200, ['Content-Type', JSON_TYPE, 'Content-Length', String(length)]);
  let next = 0;
  // The system takes only so much at once, and routes are answered in between.
  const writeMore = (): void => {
    for (let written = 0; next < pieces.length && written < BYTES_PER_TURN; next++) {
      response.write(pieces[next]);
      written += pieces[next].length;
    }
    if (next === pieces.length) response.end();
    else response.once('drain', () => setImmediate(writeMore));
  };
  writeMore();
}

export function sendJson(response: ServerResponse, value: unknown, status = 200): void {
  sendJsonBytes(response, Buffer.from(JSON.stringify(value)), status);
}

const PROBLEM_TYPE = 'application/problem+json';

/** RFC 9457. With no `type`, the title is the status's own phrase. */
function problem(code: ProblemCode, detail: string, more?: object): Buffer {
  return Buffer.from(
    JSON.stringify({ title: STATUS_CODES[STATUS[code]], status: STATUS[code], code, detail, ...more }),
  );
}

export function sendProblem(response: ServerResponse, code: ProblemCode, detail: string, more?: object): void {
  send(response, STATUS[code], PROBLEM_TYPE, problem(code, detail, more));
}

/** For a connection that has no response object. */
export function endWithProblem(socket: Duplex, code: ProblemCode, detail: string): void {
  const body = problem(code, detail);
  const head = `HTTP/1.1 ${STATUS[code]} ${STATUS_CODES[STATUS[code]] ?? ''}\r\nConnection: close\r\n`;
  if (socket.writable)
    socket.write(`${head}Content-Type: ${PROBLEM_TYPE}\r\nContent-Length: ${body.length}\r\n\r\n${body.toString()}`);
  socket.destroy();
}

export function sendError(response: ServerResponse, error: unknown): void {
  if (error instanceof MilepostError && STATUS[error.code] !== 500) {
    sendProblem(response, error.code, error.message, error.details);
    return;
  }
  // The cause may name files, so only the operator sees it.
  console.error(error);
  sendProblem(response, 'internal_error', 'The server failed to answer. Its log has the cause.');
}

export function allowOnly(methods: string): RequestHandler {
  return (_request, response) => {
    response.setHeader('Allow', methods);
    sendProblem(response, 'method_not_allowed', `Use ${methods}.`);
  };
}
