import { PrismaPg } from '@prisma/adapter-pg';
import { DatabaseError, type ClientBase } from 'pg';
import { HostError } from '../host-error';
import type { Logger } from '../logger';
import type { Settings } from '../settings';
import type { Backend } from './backend';
import { inTransaction, sqlOn, type Sql } from './connection';
import { Embedded } from './embedded/embedded';
import { scheduleUpkeep } from './embedded/upkeep';
import { PrismaClient, type Prisma } from './generated/client';
import { migrate } from './migrations';
import { ConnectionPool } from './pool';
import { Postgres } from './postgres';

export type Db = PrismaClient;
/** Inside a transaction use only this: on the embedded database the outer client would wait for ever. */
export type Tx = Prisma.TransactionClient;

export interface Database {
  readonly client: Db;
  /** False from when the database is seen to be away until it answers again. Costs no query. */
  isAvailable(): boolean;
  /** Asks the database now, and updates `isAvailable`. */
  check(): Promise<boolean>;
  /** Keeps other servers out, or with `shared` those outside a cluster: they would adopt this one's matches. */
  claim(options: { shared: boolean }): Promise<void>;
  /** A transaction without Prisma, which copies a large value several times over. For storing matches. */
  plainTransaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result>;
  /** A plain connection with no time limit. On the embedded database everything else waits meanwhile. */
  withConnection<Result>(work: (connection: ClientBase) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** An outage ends the wait for a connection at once, so only a queue that is moving gets this long. */
const TRANSACTION_LIMITS = { maxWait: 600_000, timeout: 60_000 };

/** The database as it is found, with no migration applied. */
export async function connectDatabase(settings: Settings, log: Logger): Promise<Database> {
  const backend: Backend = settings.databaseUrl
    ? await Postgres.open(settings.databaseUrl, log)
    : await Embedded.open(settings.dataDir, log);
  const pool = new ConnectionPool(backend);
  const stopUpkeep = backend instanceof Embedded ? scheduleUpkeep(pool, log) : undefined;
  let closing: Promise<void> | undefined;
  return {
    client: new PrismaClient({
      adapter: new PrismaPg(pool, { schema: backend.schema }),
      transactionOptions: TRANSACTION_LIMITS,
      errorFormat: 'minimal',
    }),
    isAvailable: () => backend.isAvailable(),
    check: () => backend.check(),
    claim: async (options) => backend.claim?.(options),
    plainTransaction: (work) =>
      pool.borrow(
        (connection) => inTransaction(connection, () => work(sqlOn(connection))),
        backend.silenceLimitMs,
      ),
    withConnection: (work) => pool.borrow(work),
    close() {
      stopUpkeep?.();
      return (closing ??= pool.close().then(() => backend.close()));
    },
  };
}

/** The database, brought up to this release's schema. */
export async function openDatabase(settings: Settings, log: Logger): Promise<Database> {
  const database = await connectDatabase(settings, log);
  try {
    await database.withConnection(migrate);
    return database;
  } catch (error) {
    await database.close();
    throw error instanceof DatabaseError
      ? new HostError(`Cannot set up the database: ${error.message}.`)
      : error;
  }
}
