import { setTimeout } from 'node:timers/promises';
import { matchMaker } from '@colyseus/core';
import type { Router } from 'express';
import type { Accounts, Revocation } from '../accounts';
import type { Context } from '../context';
import type { Routes } from '../http/api-router';
import type { Caller } from '../http/caller';
import type { Limits } from '../http/limits';
import { MatchWriter } from '../matches/match-writer';
import { disownMatches } from '../matches/orphans';
import { GameMetrics } from '../ops/game-metrics';
import type { MatchSummary } from '../protocol/endpoints/matches';
import { CLOSE_CODES } from '../protocol/messages';
import { censusOf, isQueueing } from './census';
import { httpPlayRoutes } from './http-play';
import { Admission, type AdmissionNeeds } from './matchmaking/admission';
import { ask } from './matchmaking/ask';
import { colyseusRouter } from './matchmaking/colyseus-router';
import { Directory } from './matchmaking/directory';
import { Matchmaker } from './matchmaking/matchmaker';
import { Recovery } from './matchmaking/recovery';
import { LOST_MATCH_CHANNEL, RoomFinder } from './matchmaking/room-finder';
import { matchmakingRoutes } from './matchmaking/routes';
import type { RoomNeeds } from './needs';
import { FROZEN } from './stages/frozen';
import type { Table } from './table';

const DRAIN_POLL_MS = 50;
const QUEUE_CHECK_MS = 3000;
/** How long a stopping server keeps trying to store its matches while the database is away. */
const LAST_WRITE_PATIENCE_MS = 5000;

/** All of this process's rooms, and the ways into them. */
export class Rooms {
  readonly needs: RoomNeeds;
  readonly routes: Routes;
  /** For `/matchmake`. */
  readonly colyseusRouter: Router;
  private readonly admission: Admission;
  private readonly recovery: Recovery;
  private readonly finder: RoomFinder;
  private queueCheck: NodeJS.Timeout | undefined;

  constructor(
    private readonly context: Context,
    services: AdmissionNeeds & { accounts: Accounts; limits: Limits },
  ) {
    const { accounts, limits, bank, groups } = services;
    const tables = new Set<Table>();
    const writer = new MatchWriter(context);
    const directory = new Directory(context);
    this.admission = new Admission(context, services, tables);
    this.recovery = new Recovery(context, writer);
    this.finder = new RoomFinder(context, directory, this.recovery);
    this.needs = {
      context,
      bank,
      writer,
      directory,
      metrics: new GameMetrics(censusOf(tables, writer)),
      tables,
      requireRematchAllowed: (user, setup) => this.admission.requireRematchAllowed(user, setup),
      letGo: (matchId) => this.recovery.letGo(matchId),
    };
    const matchmaker = new Matchmaker(context, this.admission, directory, this.finder, limits);
    this.routes = {
      ...matchmakingRoutes(context, matchmaker),
      ...httpPlayRoutes(context, this.finder, limits),
    };
    this.colyseusRouter = colyseusRouter(matchmaker, accounts.authenticate, context.log);

    accounts.onRevoked((userId, revocation) => this.each((table) => revoke(table, userId, revocation)));
    accounts.onEdited((userId, read) => this.each((table) => refreshUser(table, userId, read)));
    groups.onClosed((code) =>
      this.each((table) => {
        if (table.setup.groupCode === code && !table.match) table.guard(() => table.cancel('EXPIRED'));
      }),
    );
    context.cluster.onReconnect(() => this.each((table) => void this.relist(table)));
  }

  get isStopping(): boolean {
    return this.admission.isStopping;
  }

  /** Reopens the matches that the last run left unfinished. */
  async start(): Promise<void> {
    await this.context.cluster.bus.subscribe<string>(LOST_MATCH_CHANNEL, (matchId) =>
      this.each((table) => table.state.matchId === matchId && table.host.listing.overwrite()),
    );
    await this.recovery.start();
    if (!this.context.cluster.redis) return;
    // A join that outlasts its lock can take the head of a queue from a player who then waits unseen.
    this.queueCheck = setInterval(() => {
      if (this.context.cluster.isAvailable()) this.each((table) => isQueueing(table) && this.relist(table));
    }, QUEUE_CHECK_MS);
  }

  async isInMatch(userId: string): Promise<boolean> {
    const { cluster, database } = this.context;
    if (!cluster.isAvailable()) {
      return (await database.client.matchPlayer.count({ where: { userId, active: true } })) > 0;
    }
    const roomId = await this.finder.findSeat(userId);
    return roomId !== null && ask(roomId, 'isPlaying', userId);
  }

  async findLiveMatch(matchId: string): Promise<MatchSummary | null> {
    const { cluster, database } = this.context;
    // While Redis is away, what is stored of a match will do.
    if (!cluster.isAvailable() && (await database.client.match.count({ where: { id: matchId } })))
      return null;
    const roomId = await this.finder.find('match', matchId);
    return roomId === null ? null : ask(roomId, 'summary', matchId);
  }

  /** Takes no new matches, gives live ones a while to finish, and saves the rest for resuming. */
  async stop(hurry: AbortSignal): Promise<void> {
    const { context, needs } = this;
    this.admission.isStopping = true;
    clearInterval(this.queueCheck);
    await this.recovery.stop();
    const giveUpAt = Date.now() + context.settings.timings.shutdown;
    do {
      this.each((table) => table.match ?? table.guard(() => table.cancel('SERVER_STOPPING')));
      if (![...needs.tables].some((table) => table.isUnderWay && table.state.phase !== 'waiting')) break;
      await setTimeout(DRAIN_POLL_MS);
    } while (Date.now() < giveUpAt && !hurry.aborted);

    // Clocks stop first, so that no round closes after the last write.
    this.each((table) => table.state.phase === 'saving' || table.enter(FROZEN));
    await needs.writer.close(Date.now() + LAST_WRITE_PATIENCE_MS);
    if (needs.writer.backlog > 0)
      context.log.error({ matches: needs.writer.backlog }, 'Stopping with unsaved rounds');
    await disownMatches(context).catch((error: unknown) =>
      context.log.warn({ err: error }, 'Could not hand over'),
    );
    this.each((table) => table.guard(() => (table.isUnderWay ? table.suspend() : table.close())));
  }

  private each(visit: (table: Table) => unknown): void {
    for (const table of [...this.needs.tables]) visit(table);
  }

  /** Mends a room's entries. A waiting room whose place was taken meanwhile lets its players queue again. */
  private async relist(table: Table): Promise<void> {
    // A write finds out whether another process has adopted the match.
    if (table.match) this.needs.writer.changed(table.match.record);
    try {
      await matchMaker.getLocalRoomById(table.host.roomId).listing.save();
      const isIntact = await table.host.listing.restore();
      if (!isIntact && !table.match) table.guard(() => table.cancel('EXPIRED'));
    } catch (error) {
      this.context.log.warn({ err: error }, 'A room could not be listed again');
    }
  }
}

/** A guest who registers keeps their socket, and their next match in this room must be rated. */
async function refreshUser(
  table: Table,
  userId: string,
  read: () => Promise<Caller | undefined>,
): Promise<void> {
  const seat = table.seatOf(userId);
  // If the database is away just now, the seat keeps the user as they were.
  const user = seat && (await read().catch(() => undefined));
  if (seat && user) table.guard(() => (seat.user = user));
}

/** A ban or a deleted account is a leave. After a new password the seat waits for a fresh sign-in. */
function revoke(table: Table, userId: string, revocation: Revocation): void {
  const seat = table.seatOf(userId);
  if (!seat) return;
  seat.revokePasses();
  table.guard(() => {
    if (revocation === 'SIGNED_OUT') return table.drop(seat, CLOSE_CODES.SIGNED_OUT);
    table.hangUp(seat, CLOSE_CODES.SIGNED_OUT);
    table.stage.leave(seat);
  });
}
