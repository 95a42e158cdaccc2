import { createHash, timingSafeEqual } from 'node:crypto';
import { BlockList, isIPv6 } from 'node:net';
import type { Request, RequestHandler } from 'express';
import { sendProblem } from './reply.js';

export interface WriteAccess {
  /** The bearer token that writes need. */
  token: string | undefined;
  /** The address that the server is bound to. */
  host: string;
}

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

/** A page on any site can make a browser send these without asking the server first. */
const FORM_TYPES = /^\s*($|text\/plain|application\/x-www-form-urlencoded|multipart\/form-data)/i;

function isLoopback(host: string): boolean {
  const address = host.replace(/^\[(.*)]$/, '$1');
  return address.toLowerCase() === 'localhost' || LOOPBACK.check(address, isIPv6(address) ? 'ipv6' : 'ipv4');
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

function objectionWithoutToken({ headers }: Request, boundTo: string): string | undefined {
  const host = headers.host ?? '';
  if (!isLoopback(boundTo)) return 'This server can be reached from other machines';
  if (headers.forwarded ?? headers['x-forwarded-for'] ?? headers['x-real-ip'])
    return 'This request came through a proxy';
  // Another site can point its own name at 127.0.0.1, and is then its own origin.
  if (!isLoopback(host.replace(/:\d+$/, ''))) return 'This request names a host other than localhost';
  if (headers.origin !== undefined && headers.origin !== `http://${host}`)
    return "This request came from another site's page";
  return undefined;
}

/** Lets a write through with the token or, where there is none, only from this machine's own programs and pages. */
export function guardWrites({ token, host }: WriteAccess): RequestHandler {
  return (request, response, next) => {
    const refuse = (detail: string): void => {
      response.setHeader('WWW-Authenticate', 'Bearer');
      sendProblem(response, 'unauthorized', detail);
    };
    if (token) {
      const given = /^Bearer +(.*)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
      if (timingSafeEqual(digest(given), digest(token))) next();
      else refuse('Send the header "Authorization: Bearer" with the token in the server\'s MILEPOST_TOKEN.');
      return;
    }
    const objection = objectionWithoutToken(request, host);
    if (objection) {
      refuse(`${objection}, so writing needs a token. Start the server with MILEPOST_TOKEN set.`);
    } else if (request.method !== 'DELETE' && FORM_TYPES.test(request.headers['content-type'] ?? '')) {
      sendProblem(
        response,
        'unsupported_media_type',
        'Send a Content-Type of application/json, application/xml or text/csv.',
      );
    } else {
      next();
    }
  };
}
