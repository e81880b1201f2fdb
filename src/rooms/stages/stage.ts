import type { AnswerPayload, Question } from '../../protocol/question';
import type { Seat } from '../seat';

/**
 * What a room does with events in one part of its life: lobby, play, aftermath, or waiting to resume.
 * A message that the stage has no method for gets `WRONG_PHASE`.
 */
export interface Stage {
  /** Whether a newcomer may sit down. */
  readonly hasFreeSeat?: boolean;
  /** For house bots, whose skill is imitated from the true answer. */
  readonly openQuestion?: Question;
  begin(): void;
  seated?(seat: Seat): void;
  connected(seat: Seat): void;
  dropped(seat: Seat): void;
  leave(seat: Seat): void;
  ready?(seat: Seat): void;
  answer?(seat: Seat, payload: AnswerPayload): void;
  rematch?(seat: Seat): void;
  /** An admin closed the room, or something in it threw. */
  abort(): void;
}
