import type { Context } from '../context';
import type { Caller } from '../http/caller';
import type { RoomSetup } from '../matches/match-record';
import type { MatchWriter } from '../matches/match-writer';
import type { GameMetrics } from '../ops/game-metrics';
import type { QuestionBank } from '../questions';
import type { Directory } from './matchmaking/directory';
import type { Table } from './table';

/** What every room is handed. */
export interface RoomNeeds {
  context: Context;
  bank: QuestionBank;
  writer: MatchWriter;
  directory: Directory;
  metrics: GameMetrics;
  /** This process's open tables. */
  tables: Set<Table>;
  /** Refuses if this user could not start such a match now. */
  requireRematchAllowed(user: Caller, setup: RoomSetup): Promise<void>;
  /** Gives up an unfinished match, to be adopted again. */
  letGo(matchId: string): void;
}
