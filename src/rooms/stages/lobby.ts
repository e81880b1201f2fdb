import { Refusal } from '../../protocol/errors';
import type { Seat } from '../seat';
import { startMatch } from '../start-match';
import type { Table } from '../table';
import type { Stage } from './stage';

/** Before the start: players arrive, meet, and say that they are ready. */
export abstract class Lobby implements Stage {
  constructor(protected readonly table: Table) {}

  abstract begin(): void;
  abstract seated(seat: Seat): void;
  abstract dropped(seat: Seat): void;
  abstract leave(seat: Seat): void;

  get hasFreeSeat(): boolean {
    return this.table.seats.length < 2;
  }

  connected(seat: Seat): void {
    const { table } = this;
    table.clearAbsence(seat);
    if (this.hasFreeSeat || !table.seats.every(({ hasConnected }) => hasConnected)) return;
    const isFirstMeeting = table.state.phase === 'waiting';
    table.state.phase = 'ready';
    for (const receiver of isFirstMeeting ? table.seats : [seat]) table.introduce(receiver);
    this.startIfReady();
  }

  ready(seat: Seat): void {
    if (seat.view.ready) throw new Refusal('WRONG_PHASE', 'You are ready already');
    seat.view.ready = true;
    this.startIfReady();
  }

  abort(): void {
    this.table.cancel('EXPIRED');
  }

  private startIfReady(): void {
    const { table } = this;
    if (!this.hasFreeSeat && table.seats.every(({ view }) => view.ready && view.connected)) startMatch(table);
  }
}
