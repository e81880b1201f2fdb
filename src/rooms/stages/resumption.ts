import { livesIn } from '../../rules/duel';
import { endingWhenNotResumed } from '../../rules/outcome';
import type { LiveMatch } from '../live-match';
import type { Seat } from '../seat';
import { resumeMatch } from '../start-match';
import type { Table } from '../table';
import type { Stage } from './stage';

/** After a crash or a restart: the match waits for its players, at its last saved round. */
export class Resumption implements Stage {
  constructor(
    private readonly table: Table,
    private readonly match: LiveMatch,
  ) {}

  begin(): void {
    const { table } = this;
    table.state.roundNumber = this.match.record.rounds.length;
    table.state.deadline = table.timers.set('stage', table.timings.resume, () => this.giveUp());
    for (const seat of table.seats) {
      seat.view.ready = true;
      if (seat.isHeld) this.dropped(seat);
    }
  }

  connected(seat: Seat): void {
    const { table } = this;
    table.clearAbsence(seat);
    this.match.catchUp(seat);
    if (table.seats.every(({ connection }) => connection)) resumeMatch(table, this.match);
  }

  dropped(seat: Seat): void {
    seat.view.reconnectDeadline = this.table.state.deadline;
  }

  leave(seat: Seat): void {
    this.match.abandon(seat, this.match.record.rounds.length + 1);
  }

  /** Clients answer `MATCH_FOUND` with `ready`. It is not needed here, and is no mistake. */
  ready(): void {}

  abort(): void {
    this.match.end({ kind: 'ABORTED' });
  }

  private giveUp(): void {
    const { rules, rounds } = this.match.record;
    const cameBack = this.table.seats.filter((seat) => seat.isHeld && seat.hasConnected);
    const returned = cameBack.length === 1 ? cameBack[0] : cameBack.find((seat) => seat.connection);
    this.match.end(endingWhenNotResumed(livesIn(rules, rounds), returned?.side ?? null));
  }
}
