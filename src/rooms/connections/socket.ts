import type { Socket } from 'node:net';
import { getMessageBytes, Protocol, type Client } from '@colyseus/core';
import type { ServerMessage } from '../../protocol/messages';
import type { Connection } from '../seat';

/** A player sends about one message a round, so this is far above any honest client. */
export const MAX_MESSAGES_A_SECOND = 50;

/** Writing to sockets is the server's largest cost, so all that one event sends a client goes in one packet. */
export function inOneWriteEach(clients: Client[], send: () => void): void {
  const sockets = Array.from(clients, ({ ref }) => (ref as unknown as { _socket: Socket })._socket);
  for (const socket of sockets) socket.cork();
  try {
    send();
  } finally {
    for (const socket of sockets) socket.uncork();
  }
}

let last: { message: ServerMessage; bytes: Buffer } | undefined;

/** A message to both players comes here twice in a row. */
function encode(message: ServerMessage): Buffer {
  if (last?.message !== message) {
    last = { message, bytes: getMessageBytes.raw(Protocol.ROOM_DATA, message.type, message) };
  }
  return last.bytes;
}

export class SocketConnection implements Connection {
  private windowStart = 0;
  private messagesInWindow = 0;

  constructor(private readonly client: Client) {}

  send(message: ServerMessage): void {
    this.client.enqueueRaw(encode(message));
  }

  close(code: number): void {
    this.client.leave(code);
  }

  /** Counts a message from the client, and says whether it is one too many. */
  isFlooding(): boolean {
    const now = Date.now();
    if (now - this.windowStart >= 1000) {
      this.windowStart = now;
      this.messagesInWindow = 0;
    }
    return ++this.messagesInWindow > MAX_MESSAGES_A_SECOND;
  }
}
