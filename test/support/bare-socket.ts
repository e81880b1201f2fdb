import { once } from 'node:events';
import { WebSocket, type ClientOptions } from 'ws';
import type { ApiClient } from './api';

/** A socket that has used its reservation, and has not yet confirmed the join as colyseus.js would. */
export async function openBareSocket(server: ApiClient, { room, sessionId }: any, options?: ClientOptions) {
  const socket = new WebSocket(
    `${server.url}/${room.processId}/${room.roomId}?sessionId=${sessionId}`,
    options,
  );
  await once(socket, 'message');
  return socket;
}
