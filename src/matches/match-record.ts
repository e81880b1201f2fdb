import type { UserKind } from '../protocol/endpoints/accounts';
import type { RoomKind } from '../protocol/endpoints/matches';
import type { Lang } from '../protocol/langs';
import type { Question } from '../protocol/question';
import type { Bot } from '../rules/bots';
import type { Round } from '../rules/duel';
import type { Mode } from '../rules/modes/mode';
import type { Ending, Takeover } from '../rules/outcome';
import type { Pair } from '../rules/pair';
import type { DuelRules } from '../rules/rulebook';

/** What was chosen when a room was opened. A rematch keeps it. */
export interface RoomSetup {
  mode: Mode;
  kind: RoomKind;
  roomCode: string | null;
  groupCode: string | null;
  category: string | null;
  /** Whether these choices leave the match open to rating. The players decide the rest. */
  rateable: boolean;
  onAbandon: 'forfeit' | 'bot';
  bot: Bot | null;
}

/** A player as they were when the match started. */
export interface Entrant {
  id: string;
  kind: UserKind;
  lang: Lang;
}

/** A started match's log. Lives, winner and stats all follow from it. */
export interface MatchRecord {
  readonly id: string;
  readonly setup: RoomSetup;
  readonly players: Pair<Entrant>;
  readonly fingerprint: string;
  readonly rules: DuelRules;
  readonly epoch: number;
  readonly startedAt: Date;
  readonly rounds: Round<Question>[];
  takeover: Takeover | null;
  ending: Ending | null;
}

/** The `setup` column. */
export type StoredSetup = Omit<RoomSetup, 'mode' | 'roomCode' | 'groupCode'> & { players: Pair<Entrant> };

export type RatingChanges = Pair<{ before: number; after: number }>;

export function isPerson({ kind }: { kind: UserKind }): boolean {
  return kind === 'GUEST' || kind === 'REGISTERED';
}
