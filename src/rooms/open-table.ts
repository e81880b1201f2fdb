import type { RoomSetup } from '../matches/match-record';
import type { Orphan } from '../matches/orphans';
import { isOver, livesIn } from '../rules/duel';
import { SIDES } from '../rules/pair';
import { LiveMatch, STAND_IN } from './live-match';
import type { RoomNeeds } from './needs';
import { PrivateLobby } from './stages/private-lobby';
import { PublicLobby } from './stages/public-lobby';
import { Resumption } from './stages/resumption';
import { Table, type TableHost } from './table';

export function openTable(setup: RoomSetup, needs: RoomNeeds, host: TableHost): Table {
  const table = new Table(setup, needs, host);
  table.enter(setup.kind === 'PRIVATE' ? new PrivateLobby(table) : new PublicLobby(table));
  return table;
}

/** Seats an adopted match's players as they were at its last saved round. */
export function restoreTable({ record, users }: Orphan, needs: RoomNeeds, host: TableHost): Table {
  const { setup, rules, rounds, players, takeover } = record;
  const table = new Table(setup, needs, host, record.id);
  for (const side of SIDES) {
    const seat = table.addSeat(users[side], players[side].lang);
    seat.view.lives = livesIn(rules, rounds)[side];
    seat.hasLeft = takeover?.side === side;
  }
  const match = (table.match = new LiveMatch(table, record));
  table.enter(new Resumption(table, match));
  if (isOver(rules, rounds)) match.end({ kind: 'PLAYED_OUT' });
  for (const seat of table.seats) {
    if (!seat.isHeld) table.seatBot(seat, setup.bot ?? STAND_IN);
    else if (!users[seat.side].isActive) table.stage.leave(seat);
  }
  return table;
}
