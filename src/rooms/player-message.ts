import { Refusal } from '../protocol/errors';
import type { AnswerPayload } from '../protocol/question';
import type { Seat } from './seat';
import type { Table } from './table';

export type PlayerMessage =
  { type: 'ready' | 'leave' | 'rematch' } | { type: 'answer'; payload: AnswerPayload };

/** Hands a message to the table's stage, whichever way it came. */
export function deliver(table: Table, seat: Seat, message: PlayerMessage): void {
  table.run(() => {
    const { stage } = table;
    if (table.isClosed || !seat.isHeld) throw new Refusal('WRONG_PHASE', 'You have left this room');
    if (!stage[message.type]) {
      throw new Refusal('WRONG_PHASE', `${message.type} has no place in the phase ${table.state.phase}`);
    }
    if (message.type === 'answer') stage.answer?.(seat, message.payload);
    else stage[message.type]?.(seat);
  });
}
