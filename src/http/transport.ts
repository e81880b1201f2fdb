import { createServer, type IncomingMessage, type Server } from 'node:http';
import { WebSocketTransport } from '@colyseus/ws-transport';
import type { Express } from 'express';
import type { Settings } from '../settings';
import { endWhenDead } from './heartbeat';
import { Holdings } from './holdings';
import { addressOf } from './limits';

const MAX_FRAME_BYTES = 4096;
const MAX_SOCKETS_AN_ADDRESS = 1000;
/** Longer than a proxy's own idle time, so that it never sends into a connection that is closing. */
const KEEP_ALIVE_MS = 65_000;

export function createTransport(
  app: Express,
  settings: Settings,
): { server: Server; transport: WebSocketTransport } {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, app);
  const sockets = new Holdings(MAX_SOCKETS_AN_ADDRESS);

  function admit(request: IncomingMessage): boolean {
    // An upgrade bypasses Express. Its request prototype knows which proxies to believe.
    const address = addressOf(Object.setPrototypeOf(request, app.request) as Express['request']);
    if (sockets.isFull(address)) return false;
    request.socket.once('close', sockets.take(address));
    return true;
  }

  const transport = new WebSocketTransport({
    server,
    maxPayload: MAX_FRAME_BYTES,
    pingInterval: 0,
    verifyClient: ({ req }, decide) => {
      if (!settings.rateLimits || admit(req)) decide(true);
      else decide(false, 429, 'Too many sockets from this address. For a load test, set RATE_LIMITS=off.');
    },
  });
  transport['wss'].on('connection', (socket) => endWhenDead(socket, settings.timings.silence));
  return { server, transport };
}
