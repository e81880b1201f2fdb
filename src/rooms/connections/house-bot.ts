import type { ServerMessage } from '../../protocol/messages';
import { OPTION_IDS } from '../../protocol/question';
import { botMove, type Bot } from '../../rules/bots';
import type { DuelState } from '../schema/DuelState';
import type { Connection, Seat } from '../seat';
import type { Table } from '../table';

/** Plays a seat as a client would: it gets the same messages, and so never sees the opponent's answer. */
export class HouseBot implements Connection {
  constructor(
    private readonly table: Table,
    private readonly seat: Seat,
    private readonly bot: Bot,
  ) {}

  send(message: ServerMessage): void {
    const isQuestion = message.type === 'MATCH_START' || message.type === 'QUESTION';
    if (isQuestion && !this.seat.view.answered) this.think(message.deadline - message.serverNow);
  }

  showState({ phase }: DuelState): void {
    const { table, seat } = this;
    if (phase === 'ready' && !seat.view.ready) this.after(0, () => table.stage.ready?.(seat));
    const isChallenged = phase === 'finished' && table.opponentOf(seat).view.rematch;
    if (isChallenged) this.after(0, () => table.stage.rematch?.(seat));
  }

  close(): void {
    this.table.timers.clear('bot');
  }

  private think(timeLeftMs: number): void {
    const { table, seat } = this;
    const truth = table.stage.openQuestion;
    if (!truth) return;
    const turn = {
      mode: table.setup.mode,
      truth,
      optionIds: OPTION_IDS,
      timeLimitMs: Math.max(0, timeLeftMs),
    };
    const { answer, delayMs } = botMove(this.bot, turn, Math.random);
    const given = typeof answer === 'string' ? { optionId: answer } : { value: answer };
    this.after(delayMs, () => table.stage.answer?.(seat, { questionId: truth.id, ...given }));
  }

  private after(delayMs: number, move: () => void): void {
    this.table.timers.set('bot', delayMs, move);
  }
}
