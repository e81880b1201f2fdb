import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import type { ApiClient } from '../support/api';

/** The status of the next reply on a connection. */
export async function nextStatus(socket: Socket) {
  const [reply] = await once(socket, 'data');
  return Number(String(reply).split(' ')[1]);
}

/** Sends a request's head alone, and resolves to the reply's status. The connection stays open. */
export async function sendHead(server: ApiClient, requestLine: string, headers: Record<string, unknown>) {
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1').on('error', () => undefined);
  const lines = Object.entries({ host: 'localhost', ...headers }).map(([name, value]) => `${name}: ${value}`);
  socket.write([`${requestLine} HTTP/1.1`, ...lines, '', ''].join('\r\n'));
  return { status: await nextStatus(socket), socket };
}

/** Opens a WebSocket that never says anything, not even goodbye. */
export function openSilentSocket(server: ApiClient, headers = {}) {
  return sendHead(server, 'GET /process/room?sessionId=none', {
    connection: 'upgrade',
    upgrade: 'websocket',
    'sec-websocket-version': 13,
    'sec-websocket-key': Buffer.alloc(16).toString('base64'),
    ...headers,
  });
}
