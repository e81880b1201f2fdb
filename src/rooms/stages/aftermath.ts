import { Refusal } from '../../protocol/errors';
import type { ServerMessage } from '../../protocol/messages';
import type { AnswerPayload } from '../../protocol/question';
import type { LiveMatch } from '../live-match';
import type { Seat } from '../seat';
import { startRematch } from '../start-match';
import type { Table } from '../table';
import type { Stage } from './stage';

/** From the last round on: the result is stored, then told, and the players may ask for a rematch. */
export class Aftermath implements Stage {
  private result: ServerMessage<'MATCH_END'> | null = null;

  constructor(
    private readonly table: Table,
    private readonly match: LiveMatch,
  ) {}

  begin(): void {
    const { table } = this;
    table.state.phase = 'saving';
    table.state.deadline = 0;
    for (const seat of table.seats) table.clearAbsence(seat);
  }

  announce(result: ServerMessage<'MATCH_END'>): void {
    const { table } = this;
    this.result = result;
    table.state.phase = 'finished';
    table.state.deadline = table.timers.set('stage', table.timings.finishedRoom, () => table.close());
    for (const seat of table.seats) table.send(seat, result);
    this.releaseLeavers();
  }

  connected(seat: Seat): void {
    this.match.catchUp(seat);
    if (this.result) this.table.send(seat, this.result);
  }

  dropped(): void {
    for (const { view } of this.table.seats) view.rematch = false;
  }

  leave(seat: Seat): void {
    seat.hasLeft = true;
    this.dropped();
    this.table.tellOpponentLeft(seat);
    if (this.result) this.releaseLeavers();
  }

  answer(_seat: Seat, payload: AnswerPayload): void {
    throw this.match.refuseAnswer(payload);
  }

  rematch(seat: Seat): void {
    const opponent = this.table.opponentOf(seat);
    if (!this.result) throw new Refusal('WRONG_PHASE', 'The result is still being saved');
    if (opponent.hasLeft) throw new Refusal('WRONG_PHASE', 'Your opponent has left');
    if (seat.view.rematch) throw new Refusal('WRONG_PHASE', 'You have asked for a rematch already');
    seat.view.rematch = true;
    if (opponent.view.rematch) startRematch(this.table);
  }

  /** A result on its way is left to arrive. */
  abort(): void {
    if (this.result) this.table.close();
  }

  /** Only once the result is stored: until then the database still has them in this match. */
  private releaseLeavers(): void {
    const { table } = this;
    for (const seat of table.seats) if (seat.hasLeft) table.release(seat);
    if (!table.seats.some((seat) => seat.isHeld)) table.close();
  }
}
