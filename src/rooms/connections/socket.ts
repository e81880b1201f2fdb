import type { Client } from '@colyseus/core';
import type { ServerMessage } from '../../protocol/messages';
import type { Connection } from '../seat';

/** A player sends about one message a round, so this is far above any honest client. */
export const MAX_MESSAGES_A_SECOND = 50;

export class SocketConnection implements Connection {
  private windowStart = 0;
  private messagesInWindow = 0;

  constructor(private readonly client: Client) {}

  send(message: ServerMessage): void {
    this.client.send(message.type, message);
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
