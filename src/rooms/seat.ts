import type { Caller } from '../http/caller';
import { isPerson } from '../matches/match-record';
import type { Lang } from '../protocol/langs';
import type { ServerMessage } from '../protocol/messages';
import type { Side } from '../rules/pair';
import { PlayerState, type DuelState } from './schema/DuelState';

/** Whatever plays a seat: a colyseus.js socket, an event stream or a house bot. */
export interface Connection {
  /** The last round whose result it has had, if it says so. */
  readonly seenRound?: number;
  send(message: ServerMessage): void;
  /** The state may have changed. Sockets need not listen, as Colyseus patches theirs. */
  showState?(state: DuelState): void;
  /** The round's time is up. What it answers before returning still counts. */
  lastCall?(): void;
  close(code: number): void;
}

let passesIssued = 0;

/** A user's place in a room. It outlives any one connection. */
export class Seat {
  readonly view = new PlayerState();
  connection: Connection | null = null;
  hasConnected = false;
  /** Its user has gone for good, though the seat stays on show. */
  hasLeft = false;
  droppedAt = 0;
  /** Reservations carry this, so that changing it cancels them. */
  pass = ++passesIssued;
  reconnectionTokens: string[] = [];

  constructor(
    readonly side: Side,
    private holder: Caller,
    public lang: Lang,
    lives: number,
  ) {
    this.view.assign({ userId: holder.id, username: holder.username, lives, isBot: !isPerson(holder) });
  }

  get user(): Caller {
    return this.holder;
  }

  /** The same user as they are now: a guest may have registered, and anyone may have a new name. */
  set user(user: Caller) {
    this.holder = user;
    this.view.username = user.username;
  }

  /** Whether a user holds it: neither a house bot's own seat, nor one that was left. */
  get isHeld(): boolean {
    return !this.hasLeft && this.user.kind !== 'HOUSE_BOT';
  }

  /** The previous token stays good: the socket may die before its client has read the new one. */
  rememberToken(token: string): void {
    this.reconnectionTokens = [token, ...this.reconnectionTokens.slice(0, 1)];
  }

  revokePasses(): void {
    this.pass = ++passesIssued;
    this.reconnectionTokens = [];
  }
}
