import { matchMaker } from '@colyseus/core';
import { REPLY_PATIENCE_MS } from '../../cluster/cluster';
import { Refusal } from '../../protocol/errors';
import type { Desk, DeskReply } from '../desk';

/** How long a player who moves on waits for their last match to be stored. */
export const EXIT_PATIENCE_MS = 3000;

export function roomUnreachable(): Refusal {
  return new Refusal('UNAVAILABLE', 'The room cannot be reached. Try again in a moment.', {
    retryAfterSeconds: 1,
  });
}

/** Asks a room's desk, on whichever process it is. */
export async function ask<Request extends keyof Desk>(
  roomId: string,
  request: Request,
  ...args: Parameters<Desk[Request]>
): Promise<Awaited<ReturnType<Desk[Request]>>> {
  const patience = REPLY_PATIENCE_MS + (request === 'vacate' ? EXIT_PATIENCE_MS : 0);
  // Colyseus's own error is dropped: it quotes the arguments, and a reconnection token may be among them.
  const reply = (await matchMaker.remoteRoomCall(roomId, 'askDesk', [request, args], patience).catch(() => {
    throw roomUnreachable();
  })) as DeskReply;
  if ('refusal' in reply) throw Refusal.from(reply.refusal);
  return reply.value as Awaited<ReturnType<Desk[Request]>>;
}
