import { type ServerResponse, STATUS_CODES } from 'node:http';
import { type ErrorCode, MilepostError } from '../engine/errors.js';

type ProblemCode = ErrorCode | 'not_found' | 'method_not_allowed' | 'internal_error';

const STATUS: Record<ProblemCode, number> = {
  invalid_request: 400,
  not_found: 404,
  method_not_allowed: 405,
  too_large: 413,
  off_map: 422,
  no_route: 422,
  invalid_extract: 500,
  invalid_map: 500,
  internal_error: 500,
};

/** Goes past `response.json`, which would work out the same headers again for every reply. */
function send(response: ServerResponse, status: number, type: string, body: Uint8Array): void {
  response.writeHead(status, ['Content-Type', type, 'Content-Length', String(body.length)]).end(body);
}

export function sendJsonBytes(response: ServerResponse, body: Uint8Array): void {
  send(response, 200, 'application/json; charset=utf-8', body);
}

export function sendJson(response: ServerResponse, value: unknown): void {
  sendJsonBytes(response, Buffer.from(JSON.stringify(value)));
}

/** RFC 9457. With no `type`, the title is the status's own phrase. */
export function sendProblem(response: ServerResponse, code: ProblemCode, detail: string, more: object = {}): void {
  const status = STATUS[code];
  const problem = { title: STATUS_CODES[status], status, code, detail, ...more };
  send(response, status, 'application/problem+json', Buffer.from(JSON.stringify(problem)));
}

export function sendError(response: ServerResponse, error: unknown): void {
  if (error instanceof MilepostError && STATUS[error.code] < 500) {
    sendProblem(response, error.code, error.message, error.details);
    return;
  }
  // The cause may name files, so only the operator sees it.
  console.error(error);
  sendProblem(response, 'internal_error', 'The server failed to answer. Its log has the cause.');
}
