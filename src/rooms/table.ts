import { randomUUID } from 'node:crypto';
import type { Caller } from '../http/caller';
import type { RoomSetup } from '../matches/match-record';
import { Refusal } from '../protocol/errors';
import type { Lang } from '../protocol/langs';
import { CLOSE_CODES, type CancelReason, type ServerMessage } from '../protocol/messages';
import type { Bot } from '../rules/bots';
import { otherSide, type Pair } from '../rules/pair';
import { currentRules } from '../rules/rulebook';
import type { Timings } from '../settings';
import { HouseBot } from './connections/house-bot';
import type { LiveMatch } from './live-match';
import type { Listing } from './matchmaking/directory';
import type { RoomNeeds } from './needs';
import { DuelState } from './schema/DuelState';
import { Seat, type Connection } from './seat';
import type { Stage } from './stages/stage';
import { Timers } from './timers';

/** The Colyseus room that a table stands in. */
export interface TableHost {
  readonly roomId: string;
  readonly listing: Listing;
  /** Sends what has changed in the state, and then the messages that `deliver` sends. */
  sendUpdate(deliver: () => void): void;
  closed(): void;
}

/** A room's seats, state and timers, and the moves that its stages make with them. It knows no socket. */
export class Table {
  readonly state = new DuelState();
  readonly timers = new Timers((action) => this.guard(action));
  readonly seats: Seat[] = [];
  stage!: Stage;
  match: LiveMatch | null = null;
  isClosed = false;
  /** Closed with its match unfinished. */
  isSuspended = false;
  /** For whoever holds a reservation and arrives after the room was cancelled. */
  farewell: ServerMessage<'MATCH_CANCELLED'> | null = null;
  /** Held back until the event is handled, so that the state is current when a message arrives. */
  private outbox: (() => void)[] = [];

  constructor(
    readonly setup: RoomSetup,
    readonly needs: RoomNeeds,
    readonly host: TableHost,
    matchId: string = randomUUID(),
  ) {
    this.state.assign({ matchId, mode: setup.mode });
  }

  get timings(): Timings {
    return this.needs.context.settings.timings;
  }

  get pair(): Pair<Seat> {
    const [first, second] = this.seats;
    if (!first || !second) throw new Error('A seat is still free');
    return [first, second];
  }

  /** Whether a match has started and its result is not stored yet. */
  get isUnderWay(): boolean {
    return !this.isClosed && this.match !== null && this.state.phase !== 'finished';
  }

  /** Handles one event. A refusal goes to the caller; a fault ends this room's match, and no other. */
  run<Result>(event: () => Result): Result {
    try {
      return event();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      this.fail(error);
      throw new Refusal('INTERNAL_ERROR', 'Something went wrong in the room');
    } finally {
      this.flush();
    }
  }

  /** `run`, for events that have no caller to tell, such as timers. */
  guard(event: () => void): void {
    try {
      if (!this.isClosed) this.run(event);
    } catch (error) {
      if (!(error instanceof Refusal)) this.needs.context.log.error({ err: error }, 'A room could not send');
    }
  }

  enter(stage: Stage): void {
    this.timers.clearAll();
    this.stage = stage;
    stage.begin();
  }

  addSeat(user: Caller, lang: Lang): Seat {
    const seat = new Seat(this.seats.length === 0 ? 0 : 1, user, lang, currentRules(this.setup.mode).lives);
    this.seats.push(seat);
    this.state.players.set(user.id, seat.view);
    return seat;
  }

  /** Frees the second seat for somebody else. */
  removeSeat(seat: Seat): void {
    this.clearAbsence(seat);
    this.seats.splice(seat.side, 1);
    this.state.players.delete(seat.user.id);
  }

  seatOf(userId: string): Seat | undefined {
    return this.isClosed ? undefined : this.seats.find((seat) => seat.isHeld && seat.user.id === userId);
  }

  opponentOf(seat: Seat): Seat {
    return this.pair[otherSide(seat.side)];
  }

  seatBot(seat: Seat, bot: Bot): void {
    this.hangUp(seat, CLOSE_CODES.SEAT_GONE);
    seat.view.isBot = true;
    this.connect(seat, new HouseBot(this, seat, bot));
  }

  connect(seat: Seat, connection: Connection): void {
    this.hangUp(seat, CLOSE_CODES.REPLACED);
    seat.connection = connection;
    seat.hasConnected = true;
    seat.view.connected = true;
    this.stage.connected(seat);
  }

  /** The seat's connection has ended, or must. Its user may come back. */
  drop(seat: Seat, code: number = CLOSE_CODES.DROPPED): void {
    if (!seat.connection) return;
    this.hangUp(seat, code);
    seat.droppedAt = Date.now();
    if (!seat.hasLeft) this.stage.dropped(seat);
  }

  hangUp(seat: Seat, code: number): void {
    const { connection } = seat;
    if (!connection) return;
    seat.connection = null;
    seat.view.connected = false;
    this.outbox.push(() => connection.close(code));
  }

  /** Parts a user from their seat for good. */
  release(seat: Seat, code: number = CLOSE_CODES.SEAT_GONE): void {
    seat.hasLeft = true;
    this.hangUp(seat, code);
    this.forgetUser(seat);
  }

  /** Lets the seat's user join another room. */
  forgetUser(seat: Seat): void {
    this.host.listing.remove('seat', seat.user.id);
  }

  awaitReturn(seat: Seat, waitMs: number, giveUp: () => void): void {
    seat.view.reconnectDeadline = this.timers.set(`absence ${seat.side}`, waitMs, giveUp);
  }

  clearAbsence(seat: Seat): void {
    this.timers.clear(`absence ${seat.side}`);
    seat.view.reconnectDeadline = 0;
  }

  send({ connection }: Seat, message: ServerMessage): void {
    if (connection) this.outbox.push(() => connection.send(message));
  }

  /** Players who share a language get the same object, which is then encoded once. */
  sendBoth(messageIn: (lang: Lang) => ServerMessage): void {
    const [first, second] = this.pair;
    const message = messageIn(first.lang);
    this.send(first, message);
    this.send(second, second.lang === first.lang ? message : messageIn(second.lang));
  }

  introduce(seat: Seat): void {
    const { user, view } = this.opponentOf(seat);
    this.send(seat, {
      type: 'MATCH_FOUND',
      matchId: this.state.matchId,
      mode: this.setup.mode,
      opponent: { id: user.id, username: view.username, avatarUrl: user.avatarUrl, isBot: view.isBot },
      serverNow: Date.now(),
    });
  }

  tellOpponentLeft(leaver: Seat): void {
    this.send(this.opponentOf(leaver), { type: 'OPPONENT_LEFT', userId: leaver.user.id });
  }

  cancel(reason: CancelReason): void {
    this.farewell = { type: 'MATCH_CANCELLED', reason };
    for (const seat of this.seats) this.send(seat, this.farewell);
    this.close();
  }

  /** Closes the room with its match unfinished, for a process to resume from what is stored. */
  suspend(): void {
    this.isSuspended = true;
    this.needs.letGo(this.state.matchId);
    this.close(CLOSE_CODES.SUSPENDED);
  }

  close(code: number = CLOSE_CODES.SEAT_GONE): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.timers.clearAll();
    for (const seat of this.seats) this.hangUp(seat, code);
    // A suspended match's entries stay, so that its players are told to wait and not that they have no seat.
    if (!this.isSuspended) this.host.listing.removeAll();
    this.outbox.push(() => this.host.closed());
  }

  private fail(error: unknown): void {
    const { log } = this.needs.context;
    log.error({ err: error, matchId: this.state.matchId }, 'A room failed');
    try {
      if (!this.isClosed) this.stage.abort();
    } catch (secondError) {
      log.error({ err: secondError, matchId: this.state.matchId }, 'A failed room could not abort');
      this.suspend();
    }
  }

  private flush(): void {
    this.host.sendUpdate(() => {
      for (const { connection } of this.seats) connection?.showState?.(this.state);
      for (const deliver of this.outbox.splice(0)) deliver();
    });
  }
}
