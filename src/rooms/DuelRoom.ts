import { ClientState, matchMaker, Protocol, Room, type Client, type ClientPrivate } from '@colyseus/core';
import { errorBodyFor } from '../http/errors';
import type { RoomSetup } from '../matches/match-record';
import type { Orphan } from '../matches/orphans';
import type { Reservation } from '../protocol/endpoints/matches';
import { Refusal } from '../protocol/errors';
import { CLOSE_CODES } from '../protocol/messages';
import type { Mode } from '../rules/modes/mode';
import { readFrame } from './connections/frame';
import { inOneWriteEach, SocketConnection } from './connections/socket';
import { Desk, type DeskReply } from './desk';
import { roomUnreachable } from './matchmaking/ask';
import type { RoomNeeds } from './needs';
import { openTable, restoreTable } from './open-table';
import { deliver } from './player-message';
import type { DuelState } from './schema/DuelState';
import { DuelSerializer } from './schema/serializer';
import type { Seat } from './seat';
import type { Table, TableHost } from './table';

/** Only the matchmaker creates rooms, so none of this comes from a client. */
export type RoomOptions =
  { setup: Omit<RoomSetup, 'mode'>; roomId?: string; onClosed(): void } | { orphan: Orphan };

/** What a reservation carries to its socket. */
interface Pass {
  pass: number;
}

interface Link {
  connection: SocketConnection;
  seat?: Seat;
  handshakeTimer: NodeJS.Timeout;
}

type DuelClient = Client<Link, Pass>;

/** Ties a table to Colyseus: sockets and the matchmaker's calls come in, patches and messages go out. */
export abstract class DuelRoom extends Room<DuelState, { kind: string }, Link, Pass> {
  abstract readonly mode: Mode;
  /** A room outlives its sockets: seats belong to users. */
  override autoDispose = false;
  /** No patch timer: the table syncs the state after each event. */
  override patchRate = 0;
  private table!: Table;
  private desk!: Desk;

  get isOpen(): boolean {
    return !this.table.isClosed;
  }

  private get closingCode(): number {
    return this.table.isSuspended ? CLOSE_CODES.SUSPENDED : CLOSE_CODES.SEAT_GONE;
  }

  /** Colyseus merges what the matchmaker passes with the `needs` that the room was defined with. */
  override async onCreate({ needs, ...passed }: { needs: RoomNeeds }): Promise<void> {
    const options = passed as RoomOptions;
    if ('roomId' in options && options.roomId) this.roomId = options.roomId;
    const host: TableHost = {
      roomId: this.roomId,
      listing: needs.directory.listingFor(this.roomId),
      sendUpdate: (deliver) =>
        inOneWriteEach(this.clients, () => {
          this.broadcastPatch();
          deliver();
        }),
      closed: () => {
        needs.tables.delete(this.table);
        if ('onClosed' in options) options.onClosed();
        // Colyseus now disposes of the room once its last socket and reservation are gone.
        this.autoDispose = true;
      },
    };
    this.table =
      'orphan' in options
        ? restoreTable(options.orphan, needs, host)
        : openTable({ ...options.setup, mode: this.mode }, needs, host);
    this.desk = new Desk(this.table, (seat) => this.reserve(seat));
    this.state = this.table.state;
    needs.tables.add(this.table);
    this.setSeatReservationTime(this.table.timings.reservation / 1000);
    await this.setMetadata({ kind: this.table.setup.kind });
  }

  override setSerializer(): void {
    super.setSerializer(new DuelSerializer());
  }

  override onJoin(client: DuelClient): void {
    const connection = new SocketConnection(client);
    const handshakeTimer = setTimeout(
      () => connection.close(CLOSE_CODES.DROPPED),
      this.table.timings.reservation,
    );
    client.userData = { connection, handshakeTimer };
    this.seatFor(client)?.rememberToken(client.reconnectionToken);
  }

  override onLeave(client: DuelClient, consented: boolean): void {
    const { table } = this;
    clearTimeout(client.userData?.handshakeTimer);
    const seat = this.connectedSeat(client);
    if (!seat) return;
    table.guard(() => {
      if (seat.hasLeft) return table.drop(seat, CLOSE_CODES.SEAT_GONE);
      if (!consented) return table.drop(seat);
      table.hangUp(seat, CLOSE_CODES.SEAT_GONE);
      table.stage.leave(seat);
    });
  }

  override onDispose(): void {
    this.table.guard(() => this.table.suspend());
  }

  /** The monitor's "dispose". Colyseus would close the sockets as if their players had given up. */
  override async disconnect(): Promise<void> {
    // Sockets that are still connecting have no seat yet, so they learn only here how the table closed.
    if (this.table.isClosed) await super.disconnect(this.closingCode);
    else this.table.guard(() => this.table.stage.abort());
  }

  override onBeforeShutdown(): void {
    this.table.guard(() => this.table.cancel('SERVER_STOPPING'));
    void this.disconnect();
  }

  /** The one method that other processes call. It never throws, as an error's code is lost on the way. */
  async askDesk(request: keyof Desk, args: unknown[]): Promise<DeskReply> {
    try {
      if (this.table.isSuspended) throw roomUnreachable();
      const method = this.desk[request].bind(this.desk) as (...args: unknown[]) => unknown;
      return { value: await method(...args) };
    } catch (error) {
      return { refusal: errorBodyFor(error, this.table.needs.context.log) };
    }
  }

  /** Every frame passes here. Colyseus is left only the two that have nothing to decode. */
  protected override _onMessage(client: DuelClient & ClientPrivate, frame: Buffer): void {
    const link = client.userData;
    if (!link) return;
    if (this.table.needs.context.settings.rateLimits && link.connection.isFlooding()) {
      this.cutOff(client, link);
    } else if (frame[0] === Number(Protocol.JOIN_ROOM) && client.state === ClientState.JOINING) {
      this.completeJoin(client, link, () => super._onMessage(client, frame));
    } else if (frame[0] === Number(Protocol.LEAVE_ROOM)) {
      super._onMessage(client, frame);
    } else {
      this.receive(client, link, frame);
    }
  }

  /** A socket takes its seat only once the client confirms the join: before that it is not listening. */
  private completeJoin(client: DuelClient, link: Link, sendState: () => void): void {
    const { table } = this;
    const { connection } = link;
    const seat = (link.seat = this.seatFor(client));
    clearTimeout(link.handshakeTimer);
    if (seat) {
      return table.guard(() => {
        table.connect(seat, connection);
        sendState();
      });
    }
    sendState();
    const wasCancelledOn = table.seats.some(({ pass, isHeld }) => isHeld && pass === client.auth?.pass);
    if (table.farewell && wasCancelledOn) connection.send(table.farewell);
    connection.close(this.closingCode);
  }

  private receive(client: DuelClient, link: Link, frame: Buffer): void {
    const { table } = this;
    const seat = this.connectedSeat(client);
    if (!seat) return;
    try {
      const message = readFrame(frame);
      if (message.type !== 'rematch' || table.state.phase !== 'finished')
        return deliver(table, seat, message);
      table.needs
        .requireRematchAllowed(seat.user, table.setup)
        .then(() => this.connectedSeat(client) && deliver(table, seat, message))
        .catch((error: unknown) => this.refuse(link, error));
    } catch (error) {
      this.refuse(link, error);
    }
  }

  private refuse({ connection }: Link, error: unknown): void {
    connection.send({ type: 'ERROR', ...errorBodyFor(error, this.table.needs.context.log) });
  }

  private cutOff(client: DuelClient, link: Link): void {
    const seat = this.connectedSeat(client);
    client.ref.removeAllListeners('message');
    this.refuse(link, new Refusal('TOO_MANY_REQUESTS', 'Too many messages'));
    link.connection.close(CLOSE_CODES.TOO_MANY_MESSAGES);
    if (seat) this.table.guard(() => this.table.drop(seat));
  }

  private seatFor({ auth }: DuelClient): Seat | undefined {
    const { seats, isClosed } = this.table;
    return isClosed ? undefined : seats.find(({ pass, isHeld }) => isHeld && pass === auth?.pass);
  }

  private connectedSeat({ userData }: DuelClient): Seat | undefined {
    return userData?.seat?.connection === userData?.connection ? userData?.seat : undefined;
  }

  private async reserve({ pass }: Seat): Promise<Reservation> {
    const { sessionId } = await matchMaker.reserveSeatFor(this.listing, {}, { pass } satisfies Pass);
    const { name, roomId, processId, publicAddress } = this.listing;
    const clients = this.table.seats.length;
    return { sessionId, room: { name, roomId, processId, publicAddress, clients, maxClients: 2 } };
  }
}
