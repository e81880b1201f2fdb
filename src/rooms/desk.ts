import { setTimeout } from 'node:timers/promises';
import { houseBotUser } from '../accounts/house-bots';
import type { Caller } from '../http/caller';
import { databaseAway } from '../http/errors';
import type { MatchSummary, Reservation, Ticket } from '../protocol/endpoints/matches';
import { Refusal, type ErrorBody } from '../protocol/errors';
import type { Lang } from '../protocol/langs';
import type { Mode } from '../rules/modes/mode';
import { mapPair, type Pair } from '../rules/pair';
import { StreamConnection } from './connections/stream';
import { EXIT_PATIENCE_MS, roomUnreachable } from './matchmaking/ask';
import { queueKey } from './matchmaking/directory';
import { deliver, type PlayerMessage } from './player-message';
import type { Seat } from './seat';
import type { Table } from './table';

export type DeskReply = { value: unknown } | { refusal: ErrorBody };

export interface Joiner {
  user: Caller;
  lang: Lang;
}

export const noSeat = (): Refusal => new Refusal('NOT_FOUND', 'You have no seat');
export const noRoom = (): Refusal => new Refusal('NOT_FOUND', 'No room has that code. It may have expired.');

/** What the matchmaker and the routes can ask of a room, from any process. All goes in and out as JSON. */
export class Desk {
  readonly #table: Table;
  readonly #reserve: (seat: Seat) => Promise<Reservation>;

  constructor(table: Table, reserve: (seat: Seat) => Promise<Reservation>) {
    this.#table = table;
    this.#reserve = reserve;
  }

  /** The mode, if a newcomer could sit down. Asked first, so that a refused join costs no old seat. */
  requireFreeSeat(): Mode {
    const table = this.#table;
    if (table.isClosed) throw noRoom();
    if (!table.stage.hasFreeSeat) throw new Refusal('CONFLICT', 'The room is full', { reason: 'ROOM_FULL' });
    return table.setup.mode;
  }

  async claim(user: Caller, lang: Lang): Promise<Ticket> {
    if (this.#table.seatOf(user.id)) return this.readmit(user, lang);
    const [ticket] = await Promise.all([this.#ticketFor(this.#seat({ user, lang })), this.publish()]);
    return ticket;
  }

  /** Fills a new room at once, so that it never heads a queue. */
  async claimBoth(joiners: Pair<Joiner>): Promise<Pair<Ticket>> {
    const tickets = mapPair(
      mapPair(joiners, (joiner) => this.#seat(joiner)),
      (seat) => this.#ticketFor(seat),
    );
    const [first, second] = await Promise.all([...tickets, this.publish()]);
    return [first, second];
  }

  readmit(user: Caller, lang: Lang | null): Promise<Ticket> {
    const seat = this.#table.seatOf(user.id);
    if (!seat) throw noSeat();
    seat.user = user;
    seat.lang = lang ?? seat.lang;
    return this.#ticketFor(seat);
  }

  reconnect(token: string): Promise<Ticket> {
    const table = this.#table;
    const seat = table.seats.find(
      ({ isHeld, reconnectionTokens }) => isHeld && reconnectionTokens.includes(token),
    );
    if (!seat || table.isClosed) throw noSeat();
    return this.#ticketFor(seat);
  }

  /** Makes the directory point here for all that leads to this room. */
  async publish(): Promise<void> {
    const { seats, state, host } = this.#table;
    const { listing } = host;
    const { roomCode } = this.#table.setup;
    const queue = this.#queue();
    if (queue && !this.#table.stage.hasFreeSeat) listing.remove('queue', queue);
    await Promise.all([
      ...seats.filter((seat) => seat.isHeld).map(({ user }) => listing.add('seat', user.id)),
      listing.add('match', state.matchId),
      roomCode && listing.add('code', roomCode),
      queue && this.#table.stage.hasFreeSeat && listing.add('queue', queue),
    ]);
  }

  /** Gives up the user's seat unless their match is on. Says true, and keeps it, if they wait alone in `queue`. */
  async vacate(userId: string, queue: string | null): Promise<boolean> {
    const table = this.#table;
    if (queue && queue === this.#queue() && table.stage.hasFreeSeat && table.seatOf(userId)) return true;
    const exitStored = table.match?.whenExitStored();
    if (exitStored && !this.isPlaying(userId)) {
      const isStored = await Promise.race([exitStored.then(() => true), setTimeout(EXIT_PATIENCE_MS, false)]);
      if (!isStored) throw databaseAway();
    }
    if (this.isPlaying(userId)) {
      throw new Refusal('CONFLICT', 'You are in a match. Rejoin it, or leave it first.', {
        reason: 'IN_MATCH',
      });
    }
    const seat = table.seatOf(userId);
    if (seat) deliver(table, seat, { type: 'leave' });
    return false;
  }

  isPlaying(userId: string): boolean {
    const table = this.#table;
    return table.match?.record.ending === null && table.seatOf(userId) !== undefined;
  }

  /** Null once the match is over: then the database has it. */
  summary(matchId: string): MatchSummary | null {
    const { state, setup, seats, match, isClosed } = this.#table;
    if (isClosed || state.matchId !== matchId || state.phase === 'finished') return null;
    return {
      id: matchId,
      mode: setup.mode,
      status: match ? 'IN_PROGRESS' : 'WAITING',
      roomCode: setup.roomCode,
      winnerId: null,
      players: seats.map(({ view: { userId, username, isBot, lives } }) => ({
        userId,
        username,
        isBot,
        livesRemaining: lives,
        result: null,
      })),
    };
  }

  act(userId: string, matchId: string, message: PlayerMessage): void {
    deliver(this.#table, this.#seatInMatch(userId, matchId), message);
  }

  openStream(userId: string, matchId: string, streamId: string, seenRound: number | null): void {
    const table = this.#table;
    const seat = this.#seatInMatch(userId, matchId);
    const onSilence = (): void => this.closeStream(streamId);
    table.run(() =>
      table.connect(
        seat,
        new StreamConnection(streamId, seenRound ?? undefined, table.needs.context.cluster.bus, onSilence),
      ),
    );
  }

  /** Says whether the stream still has its seat. */
  vouchForStream(streamId: string): boolean {
    const connection = this.#seatOfStream(streamId)?.connection;
    if (connection instanceof StreamConnection) connection.heard();
    return connection !== undefined;
  }

  closeStream(streamId: string): void {
    const seat = this.#seatOfStream(streamId);
    if (seat) this.#table.guard(() => this.#table.drop(seat));
  }

  #seat({ user, lang }: Joiner): Seat {
    const table = this.#table;
    const { bot } = table.setup;
    // After a stall the request may be an old one, whose user has long sat down elsewhere.
    if (!table.needs.context.cluster.isAvailable()) throw roomUnreachable();
    this.requireFreeSeat();
    return table.run(() => {
      const taken = table.addSeat(user, lang);
      table.stage.seated?.(taken);
      if (bot) {
        const botSeat = table.addSeat(houseBotUser(bot.level), lang);
        table.stage.seated?.(botSeat);
        table.seatBot(botSeat, bot);
      }
      return taken;
    });
  }

  #queue(): string | null {
    const { setup, seats } = this.#table;
    return setup.kind === 'PUBLIC' && seats[0] ? queueKey(setup, seats[0].user) : null;
  }

  #seatOfStream(streamId: string): Seat | undefined {
    return this.#table.seats.find(
      ({ connection }) => connection instanceof StreamConnection && connection.id === streamId,
    );
  }

  #seatInMatch(userId: string, matchId: string): Seat {
    const table = this.#table;
    if (table.isClosed || table.state.matchId !== matchId) throw noSeat();
    const seat = table.seatOf(userId);
    if (!seat) throw new Refusal('FORBIDDEN', 'You have no seat in this match');
    return seat;
  }

  async #ticketFor(seat: Seat): Promise<Ticket> {
    const { state, setup, seats } = this.#table;
    return {
      matchId: state.matchId,
      mode: setup.mode,
      kind: setup.kind,
      status: seats.length === 2 ? 'MATCHED' : 'WAITING',
      roomCode: setup.roomCode,
      group: setup.groupCode,
      reservation: await this.#reserve(seat),
    };
  }
}
