import { setTimeout as sleep } from 'node:timers/promises';
import { Client, type Room, type SeatReservation } from 'colyseus.js';
import type { Ticket } from '../src/protocol/endpoints/matches';
import { CLOSE_CODES, type ServerMessage, type StateSnapshot } from '../src/protocol/messages';
import type { QuestionView } from '../src/protocol/question';
import type { Options } from './options';
import type { Tally } from './tally';

const RETRY_MS = 500;

type Outcome = 'finished' | 'cancelled' | 'dropped';

interface Session {
  accessToken: string;
  refreshToken: string;
}

/** colyseus.js puts the HTTP status in `code`. */
export const statusOf = (error: unknown): unknown => (error as { code?: unknown }).code;

/** A guest who guesses, and who queues again or rejoins as the web app does. */
export class Bot {
  private readonly client: Client;
  private refreshToken = '';

  constructor(
    private readonly options: Options,
    private readonly tally: Tally,
  ) {
    this.client = new Client(options.endpoint);
  }

  /** As a new guest, or with a fresh token: a long run outlasts the first. */
  async signIn(): Promise<void> {
    const { refreshToken } = this;
    const session = await (refreshToken
      ? this.post<Session>('auth/refresh', { refreshToken })
      : this.post<Session>('auth/guest', {}));
    this.client.auth.token = session.accessToken;
    this.refreshToken = session.refreshToken;
  }

  async playMatch(): Promise<void> {
    let outcome: Outcome = 'cancelled';
    while (outcome !== 'finished') {
      const isRejoin: boolean = outcome === 'dropped';
      const room = await this.persist(() => (isRejoin ? this.rejoin() : this.queue()));
      outcome = await this.play(room);
    }
  }

  private async queue(): Promise<Room<StateSnapshot>> {
    const startedAt = performance.now();
    const room = await this.client.joinOrCreate<StateSnapshot>(this.options.room);
    this.tally.joinMs.push(performance.now() - startedAt);
    return room;
  }

  private async rejoin(): Promise<Room<StateSnapshot>> {
    const ticket = await this.post<Ticket>('match/rejoin', {}).catch((error: unknown) => {
      if (statusOf(error) !== 404) throw error;
    });
    // The match had not started when its process went.
    if (!ticket) return this.queue();
    this.tally.rejoins++;
    return this.client.consumeSeatReservation(ticket.reservation as unknown as SeatReservation);
  }

  private play(room: Room<StateSnapshot>): Promise<Outcome> {
    const { options, tally } = this;
    let thinking: NodeJS.Timeout | undefined;
    let silence: NodeJS.Timeout | undefined;
    let closedRoundAt = 0;

    const answer = (question: QuestionView): void => {
      const players = (room.state.players as unknown as Map<string, { answered: boolean }>).values();
      if ([...players].some(({ answered }) => answered)) closedRoundAt = performance.now();
      room.send('answer', { questionId: question.id, ...guess(question) });
    };

    return new Promise<Outcome>((resolve, reject) => {
      const giveUp = (): void => reject(new Error(`Heard nothing for ${options.patience} s`));
      silence = setTimeout(giveUp, options.patience * 1000);
      room.onLeave((code) => resolve(code === CLOSE_CODES.SEAT_GONE ? 'cancelled' : 'dropped'));
      room.onMessage('*', (_type, message: ServerMessage) => {
        silence?.refresh();
        switch (message.type) {
          case 'MATCH_FOUND':
            return room.send('ready');
          case 'MATCH_START':
          case 'QUESTION':
            thinking = setTimeout(answer, options.think * (250 + 750 * Math.random()), message.question);
            return;
          case 'ROUND_RESULT':
            if (closedRoundAt) tally.roundMs.push(performance.now() - closedRoundAt);
            closedRoundAt = 0;
            return clearTimeout(thinking);
          case 'MATCH_CANCELLED':
            return resolve('cancelled');
          case 'MATCH_END':
            tally.matchIds.add(message.matchId);
            return resolve('finished');
        }
      });
    }).finally(() => {
      clearTimeout(thinking);
      clearTimeout(silence);
      if (room.connection.isOpen) void room.leave();
    });
  }

  /** A 503 means that a process is stopping, or that a match is being adopted. */
  private async persist<Result>(attempt: () => Promise<Result>): Promise<Result> {
    const giveUpAt = Date.now() + this.options.patience * 1000;
    for (;;) {
      try {
        return await this.inTime(attempt());
      } catch (error) {
        const status = statusOf(error);
        const isFinal = typeof status === 'number' && status >= 400 && status <= 500;
        if (isFinal || Date.now() > giveUpAt) throw error;
        await sleep(RETRY_MS);
      }
    }
  }

  private inTime<Result>(reply: Promise<Result>): Promise<Result> {
    const { patience } = this.options;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`No reply in ${patience} s`)), patience * 1000);
      void reply.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }

  private async post<Reply>(route: string, body: object): Promise<Reply> {
    return (await this.inTime(this.client.http.post<Reply>(`api/${route}`, { body }))).data;
  }
}

function guess(question: QuestionView): { optionId?: string; value?: number } {
  if (question.type === 'NUMERIC') return { value: Math.ceil(10 ** (6 * Math.random())) };
  return { optionId: question.options[Math.floor(Math.random() * question.options.length)]?.id };
}
