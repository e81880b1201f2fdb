import type { MatchWriter } from '../matches/match-writer';
import type { Census } from '../ops/game-metrics';
import type { Table } from './table';

export function isQueueing({ setup, stage }: Table): boolean {
  return setup.kind === 'PUBLIC' && stage.hasFreeSeat === true;
}

export function censusOf(tables: ReadonlySet<Table>, writer: MatchWriter): Census {
  function sum(countIn: (table: Table) => number | boolean): number {
    let total = 0;
    for (const table of tables) total += Number(countIn(table));
    return total;
  }
  return {
    players: () => sum(({ seats }) => seats.filter((seat) => seat.isHeld && seat.connection).length),
    queued: () => sum((table) => isQueueing(table) && table.seats.length),
    roomsIn: (phase) => sum(({ state }) => state.phase === phase),
    backlog: () => writer.backlog,
  };
}
