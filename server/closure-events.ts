import type { RequestHandler } from 'express';
import type { ClosureChange, Closures } from '../engine/closures/api.js';

/** Keeps proxies from taking a quiet stream for a dead one. */
const HEARTBEAT_MS = 15_000;
const REPLAY_BATCH = 100;

const eventText = (change: ClosureChange): string =>
  `id: ${change.revision}\nevent: ${change.action}\ndata: ${JSON.stringify(change)}\n\n`;

/** Server-sent events. A client that reconnects, or falls behind, is served from the history, so it misses nothing. */
export function streamClosureEvents(closures: Closures): RequestHandler {
  return (request, response) => {
    const lastEventId = request.header('Last-Event-ID') ?? '';
    let sent = /^\d{1,15}$/.test(lastEventId) ? Number(lastEventId) : undefined;
    // An id that the history does not reach is from a file that has since been reset, so everything in this one is news.
    if (sent && closures.changesSince(sent - 1, 1).length === 0) sent = 0;
    let lastHeard = 0;
    const sendNew = (): void => {
      while (sent !== undefined && !response.writableNeedDrain && !response.destroyed) {
        const changes = closures.changesSince(sent, REPLAY_BATCH);
        if (changes.length === 0) return;
        sent = changes[changes.length - 1].revision;
        response.write(changes.map(eventText).join(''));
      }
    };
    const trySendNew = (): void => {
      try {
        sendNew();
      } catch (error) {
        console.error(error);
        response.destroy();
      }
    };

    const stopWatching = closures.watch(({ revision }) => {
      if (sent === undefined || revision <= lastHeard) sent = revision - 1;
      lastHeard = revision;
      if (revision > sent) trySendNew();
    });
    const heartbeat = setInterval(() => response.writableNeedDrain || response.write(':\n\n'), HEARTBEAT_MS);
    response.on('drain', trySendNew).on('close', () => {
      stopWatching();
      clearInterval(heartbeat);
    });
    response.writeHead(200, {
      'Content-Type': 'text/event-stream',
      'Cache-Control': 'no-store',
      'X-Accel-Buffering': 'no',
    });
    response.write(':\n\n');
    if (request.method === 'HEAD') response.end();
    else trySendNew();
  };
}
