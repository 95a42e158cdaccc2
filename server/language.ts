import type { IncomingMessage, ServerResponse } from 'node:http';
import { MAX_LANGUAGE_LENGTH } from '../engine/queries/requests.js';

export function acceptedLanguage({ headers }: IncomingMessage, response: ServerResponse): string | undefined {
  const accepted = headers['accept-language'];
  if (accepted !== undefined) response.setHeader('Vary', 'Accept-Language');
  return accepted?.slice(0, MAX_LANGUAGE_LENGTH);
}
