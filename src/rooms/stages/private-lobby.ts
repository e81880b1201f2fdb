import type { Seat } from '../seat';
import { Lobby } from './lobby';

const isHost = (seat: Seat): boolean => seat.side === 0;

/** A room with a code. It waits for its host, who is often in another app sending that code. */
export class PrivateLobby extends Lobby {
  begin(): void {
    const { table } = this;
    table.state.deadline = table.timers.set('stage', table.timings.privateRoom, () =>
      table.cancel('EXPIRED'),
    );
  }

  seated(seat: Seat): void {
    this.awaitFriend(seat, this.table.timings.reservation);
  }

  dropped(seat: Seat): void {
    this.awaitFriend(seat, this.table.timings.reconnect);
  }

  leave(seat: Seat): void {
    const { table } = this;
    table.release(seat);
    if (isHost(seat)) return table.cancel('OPPONENT_LEFT');
    if (table.state.phase === 'ready') table.tellOpponentLeft(seat);
    table.removeSeat(seat);
    table.state.phase = 'waiting';
  }

  private awaitFriend(seat: Seat, waitMs: number): void {
    if (!isHost(seat)) this.table.awaitReturn(seat, waitMs, () => this.leave(seat));
  }
}
