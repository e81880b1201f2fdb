import type { LoggedQuestion, MatchRecord, RatingChanges } from '../matches/match-record';
import type { MatchListener } from '../matches/match-writer';
import { byUserId, roundResultOf } from '../matches/round-result';
import { Refusal } from '../protocol/errors';
import type { ServerMessage } from '../protocol/messages';
import type { AnswerPayload } from '../protocol/question';
import type { Bot } from '../rules/bots';
import type { Round } from '../rules/duel';
import { averageDeviation, settle, type Ending } from '../rules/outcome';
import type { Seat } from './seat';
import { Aftermath } from './stages/aftermath';
import type { Table } from './table';

export const STAND_IN: Bot = { level: 'medium', strategy: 'steady' };

/** A started match in its room. What is added to its log here goes to the players and to the database. */
export class LiveMatch implements MatchListener {
  private aftermath: Aftermath | null = null;
  /** Rounds from before a crash are not sent again. */
  private readonly roundsInherited: number;
  private hasUnstoredExit = false;
  private onExitStored: (() => void)[] = [];

  constructor(
    private readonly table: Table,
    readonly record: MatchRecord,
  ) {
    this.roundsInherited = record.rounds.length;
    table.needs.writer.follow(record, this);
  }

  addRound(round: Round<LoggedQuestion>): void {
    const { table, record } = this;
    record.rounds.push(round);
    table.needs.writer.changed(record);
    for (const { view, side } of table.seats) view.lives = round.moves[side].livesRemaining;
    table.sendBoth((lang) => roundResultOf(round, record.players, lang));
  }

  /** Tells a new connection whom it plays, and the last result or all those that it says it missed. */
  catchUp(seat: Seat): void {
    const { rounds, players } = this.record;
    this.table.introduce(seat);
    const from = Math.max(this.roundsInherited, seat.connection?.seenRound ?? rounds.length - 1);
    for (const round of rounds.slice(from)) this.table.send(seat, roundResultOf(round, players, seat.lang));
  }

  /** A player has gone for good. They lose now, or a bot plays their seat from `nextRound` on. */
  abandon(seat: Seat, nextRound: number): void {
    const { table, record } = this;
    seat.hasLeft = true;
    table.tellOpponentLeft(seat);
    if (record.setup.onAbandon !== 'bot' || record.takeover)
      return this.end({ kind: 'LEFT', side: seat.side });
    record.takeover = { side: seat.side, fromRound: nextRound };
    this.storeExit();
    table.seatBot(seat, STAND_IN);
  }

  /** A player has gone for good, and what that leads to is not known yet. */
  shutOut(seat: Seat): void {
    seat.hasLeft = true;
    this.hasUnstoredExit = true;
  }

  end(ending: Ending): void {
    this.record.ending = ending;
    this.storeExit();
    this.aftermath = new Aftermath(this.table, this);
    this.table.enter(this.aftermath);
  }

  /** Why an answer to something other than the open question is refused. */
  refuseAnswer({ questionId }: AnswerPayload): Refusal {
    if (this.record.rounds.some(({ question }) => question.id === questionId)) {
      return new Refusal('ROUND_CLOSED', 'That round has closed');
    }
    if (this.table.state.phase !== 'question') return new Refusal('WRONG_PHASE', 'No question is open');
    return new Refusal('VALIDATION_ERROR', 'questionId is not that of the open question');
  }

  /** Resolves once the database no longer has anyone in this match who is out of it. */
  whenExitStored(): Promise<void> | null {
    return this.hasUnstoredExit ? new Promise((resolve) => this.onExitStored.push(resolve)) : null;
  }

  takeoverStored(): void {
    const { table, record } = this;
    table.guard(() => {
      if (record.takeover) table.forgetUser(table.pair[record.takeover.side]);
    });
    if (!record.ending) this.exitStored();
  }

  resultStored(ratings: RatingChanges | null): void {
    const { ending } = this.record;
    this.table.guard(() => ending && this.aftermath?.announce(this.resultMessage(ending, ratings)));
    this.exitStored();
  }

  /** No exit has been stored, so whoever waits for theirs is not let go. */
  lost(): void {
    this.table.guard(() => this.table.suspend());
  }

  private storeExit(): void {
    this.hasUnstoredExit = true;
    this.table.needs.writer.changed(this.record);
  }

  private exitStored(): void {
    this.hasUnstoredExit = false;
    for (const resolve of this.onExitStored.splice(0)) resolve();
  }

  private resultMessage(ending: Ending, ratings: RatingChanges | null): ServerMessage<'MATCH_END'> {
    const { id, rules, rounds, takeover, players } = this.record;
    const { winner, result, sides } = settle(rules, rounds, ending, takeover);
    return {
      type: 'MATCH_END',
      matchId: id,
      winnerId: winner === null ? null : players[winner].id,
      result,
      stats: byUserId(players, (side) => ({
        correctAnswers: sides[side].correctAnswers,
        avgDeviation: averageDeviation(sides[side]),
      })),
      ratings:
        ratings &&
        byUserId(players, (side) => ({
          before: Math.round(ratings[side].before),
          after: Math.round(ratings[side].after),
        })),
    };
  }
}
