import type { Seat } from '../seat';
import { Lobby } from './lobby';

/** A queue's room, or a house bot's. Nobody waits here for an absent stranger, so it never reopens. */
export class PublicLobby extends Lobby {
  private readonly openedAt = Date.now();

  begin(): void {
    const { table } = this;
    // A room that nobody claims must not stay for ever.
    table.timers.set('stage', table.timings.reservation, () => table.cancel('EXPIRED'));
  }

  seated(seat: Seat): void {
    const { table } = this;
    table.timers.clear('stage');
    table.awaitReturn(seat, table.timings.reservation, () => this.leave(seat));
    if (this.hasFreeSeat) return;
    if (table.setup.kind === 'PUBLIC') table.needs.metrics.paired(Date.now() - this.openedAt);
    table.state.deadline = table.timers.set('stage', table.timings.ready, () => table.cancel('NOT_READY'));
  }

  dropped(seat: Seat): void {
    this.leave(seat);
  }

  leave(seat: Seat): void {
    this.table.release(seat);
    this.table.cancel('OPPONENT_LEFT');
  }
}
