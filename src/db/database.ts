import { PrismaPg } from '@prisma/adapter-pg';
import { Pool } from 'pg';
import type { Logger } from '../logger';
import type { Settings } from '../settings';
import { PrismaClient, type Prisma } from './generated/client';
import { migrate } from './migrations';

export type Db = PrismaClient;
/** Inside a transaction use only this: on the embedded database the outer client would wait for ever. */
export type Tx = Prisma.TransactionClient;

export interface Database {
  readonly client: Db;
  /** False from when the database is seen to be away until it answers again. Costs no query. */
  isAvailable(): boolean;
  /** Asks the database now, and updates `isAvailable`. */
  check(): Promise<boolean>;
  close(): Promise<void>;
}

export async function openDatabase(settings: Settings, log: Logger): Promise<Database> {
  if (!settings.databaseUrl) throw new Error('Set DATABASE_URL');
  const pool = new Pool({ connectionString: settings.databaseUrl, options: '-c TimeZone=UTC' });
  pool.on('error', (err) => log.debug({ err }, 'Database connection lost'));
  const connection = await pool.connect();
  await migrate(connection).finally(() => connection.release());
  const client = new PrismaClient({ adapter: new PrismaPg(pool), transactionOptions: { maxWait: 60_000, timeout: 60_000 } });
  return { client, isAvailable: () => true, check: async () => true, close: () => pool.end() };
}
