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
    let sent = /^\d+$/.test(lastEventId) ? Number(lastEventId) : undefined;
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
      sent ??= revision - 1;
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
    trySendNew();
  };
}
