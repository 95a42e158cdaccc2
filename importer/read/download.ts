import { STATUS_CODES } from 'node:http';
import { messageOf } from '../../engine/errors.js';
import { ExtractFault } from './faults.js';
import type { Chunks } from './unpack.js';

export interface Transfer {
  chunks: Chunks;
  /** Undefined if it is not known beforehand. */
  totalBytes: number | undefined;
}

const causeOf = (error: unknown): string => {
  const { cause = error } = error as Error;
  return messageOf(cause) || String((cause as NodeJS.ErrnoException).code);
};

async function* bodyOf({ body }: Response): Chunks {
  try {
    for await (const bytes of (body ?? []) as AsyncIterable<Uint8Array>)
      yield Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  } catch (error) {
    throw new ExtractFault(`is truncated: the download was cut off (${causeOf(error)}). Try again`);
  }
}

export async function download(address: string, signal: AbortSignal): Promise<Transfer> {
  const url = new URL(address);
  // Overpass and others refuse a client that does not say what it is.
  const headers: Record<string, string> = { 'User-Agent': 'Milepost', 'Accept-Encoding': 'identity' };
  if (url.username) {
    headers.Authorization = `Basic ${Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString('base64')}`;
    url.username = url.password = '';
  }
  const response = await fetch(url, { headers, signal }).catch((error: unknown) => {
    throw new ExtractFault(`cannot be downloaded (${causeOf(error)}). Check the address and the network`);
  });
  if (!response.ok) {
    const answer = `${response.status} ${STATUS_CODES[response.status] ?? ''}`.trim();
    throw new ExtractFault(`cannot be downloaded: the server answered ${answer}. Check the address, or try later`);
  }
  const length = response.headers.has('Content-Encoding') ? 0 : Number(response.headers.get('Content-Length'));
  return { chunks: bodyOf(response), totalBytes: length || undefined };
}
