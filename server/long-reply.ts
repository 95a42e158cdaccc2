import type { ServerResponse } from 'node:http';
import { sendJsonPieces } from './reply.js';

/** Stopping a job costs its worker the metrics that it has, so a short one is left to finish. */
const GRACE_MS = 2000;

/** Sends a worker's answer, or stops its job if the client goes first. */
export async function sendWhenDone(
  response: ServerResponse,
  start: (signal: AbortSignal) => Promise<Uint8Array[]>,
): Promise<void> {
  const job = new AbortController();
  response.on('close', () => {
    if (!response.headersSent)
      setTimeout(() => {
        job.abort();
      }, GRACE_MS).unref();
  });
  try {
    sendJsonPieces(response, await start(job.signal));
  } catch (error) {
    if (!job.signal.aborted) throw error;
  }
}
