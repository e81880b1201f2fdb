import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { DatabaseError, escapeLiteral, type ClientConfig, type PoolConfig } from 'pg';
import { HostError } from '../host-error';
import type { Logger } from '../logger';
import type { Backend } from './backend';
import { APPLICATION_NAME, Connection, sever } from './connection';
import { messageOf } from './errors';

const POOL_SIZE = 10;
const CONNECT_LIMIT_MS = 10_000;
const PROBE_EVERY_MS = 1000;
const PROBE_LIMIT_MS = 4000;
/** A claim whose process no longer probes, as after a power cut, lapses after this long. */
const CLAIM_MS = 5000;
const OLDEST_VERSION = 15;
const TOO_MANY_CONNECTIONS = '53300';

/** Given to the pool itself, the time limit would also end the wait for a free connection. */
class TimedConnection extends Connection {
  constructor(config?: ClientConfig) {
    super({ ...config, connectionTimeoutMillis: CONNECT_LIMIT_MS });
  }
}

/** The server in DATABASE_URL, watched over a connection of its own so that a busy pool is no outage. */
export class Postgres implements Backend {
  /** Names it in messages, with no password. */
  private readonly name: string;
  readonly schema: string;
  readonly poolConfig: PoolConfig;
  /** Frees the row locks of a process whose link went dead in a transaction. */
  readonly sessionSql = "SET idle_in_transaction_session_timeout = '60s'";
  readonly silenceLimitMs = 45_000;

  private watcher?: Connection;
  private checking?: Promise<boolean>;
  private timer?: NodeJS.Timeout;
  private available = true;
  private probeSql = 'SELECT false AS claimed';
  private isClaimed = false;
  private closed = false;
  private awayListener = (): void => {};

  private constructor(
    connectionString: string,
    private readonly log: Logger,
  ) {
    const url = new URL(connectionString);
    this.name = `the database at ${url.host}${url.pathname}`;
    this.schema = url.searchParams.get('schema') ?? 'public';
    // By this name a restore tells its own connections from those of a running server.
    url.searchParams.set('application_name', `${APPLICATION_NAME}-${randomUUID().slice(0, 8)}`);
    this.poolConfig = {
      connectionString: url.href,
      max: POOL_SIZE,
      idleTimeoutMillis: 60_000,
      Client: TimedConnection,
    };
  }

  static async open(url: string, log: Logger): Promise<Postgres> {
    const postgres = new Postgres(url, log);
    try {
      await postgres.assertSuitable();
    } catch (error) {
      await postgres.close();
      const reason = messageOf(error).replace(/^SASL.*client password must be.*/, 'it asks for a password');
      throw new HostError(`Cannot use ${postgres.name} (DATABASE_URL): ${reason}.`);
    }
    postgres.timer = setInterval(() => void postgres.check(), PROBE_EVERY_MS).unref();
    return postgres;
  }

  isAvailable(): boolean {
    return this.available;
  }

  check(): Promise<boolean> {
    // The second try is on a new connection: one lost connection, or a stall of this process, is no outage.
    this.checking ??= this.probe()
      .catch((error: unknown) => (this.available ? this.probe() : Promise.reject(error as Error)))
      .then(
        () => this.noteAnswer(),
        (error: unknown) => this.noteFailure(error),
      )
      .finally(() => (this.checking = undefined));
    return this.checking;
  }

  /** Each probe from now on renews an advisory lock, so that it is taken again after an outage. */
  async claim({ shared }: { shared: boolean }): Promise<void> {
    const key = `hashtext(${escapeLiteral(`versus server ${this.schema}`)})`;
    this.probeSql = `SELECT set_config('idle_session_timeout', '${CLAIM_MS}', false),
      pg_try_advisory_lock${shared ? '_shared' : ''}(${key}) AS claimed`;
    for (const giveUpAt = Date.now() + CLAIM_MS + 2 * PROBE_EVERY_MS; Date.now() < giveUpAt;) {
      if (!(await this.check())) throw new HostError(`Cannot use ${this.name} (DATABASE_URL): it is away.`);
      if (this.isClaimed) return;
      await sleep(PROBE_EVERY_MS / 4);
    }
    throw new HostError(
      `Another Versus is running on ${this.name}. Stop that one, or give both the same REDIS_URL.`,
    );
  }

  onAway(listener: () => void): void {
    this.awayListener = listener;
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.timer);
    const { watcher } = this;
    if (!watcher) return;
    const limit = setTimeout(() => sever(watcher), PROBE_LIMIT_MS);
    await watcher.end();
    clearTimeout(limit);
  }

  private async assertSuitable(): Promise<void> {
    const sql = `SELECT current_setting('server_encoding') AS encoding,
      current_setting('server_version_num')::int / 10000 AS version`;
    const facts = await this.ask<{ encoding: string; version: number }>(sql, CONNECT_LIMIT_MS);
    if (facts.encoding !== 'UTF8') {
      throw new Error(`its encoding is ${facts.encoding}. Create it with ENCODING 'UTF8'`);
    }
    if (facts.version < OLDEST_VERSION) {
      throw new Error(`it is PostgreSQL ${facts.version}, and Versus needs ${OLDEST_VERSION} or later`);
    }
  }

  private async probe(): Promise<void> {
    if (this.closed) throw new Error('It is closed');
    try {
      this.isClaimed = (await this.ask<{ claimed: boolean }>(this.probeSql, PROBE_LIMIT_MS)).claimed;
    } catch (error) {
      // It is there, and the connections that the pool already has still work.
      if (!(error instanceof DatabaseError && error.code === TOO_MANY_CONNECTIONS)) throw error;
    }
  }

  private async ask<Row>(sql: string, limitMs: number): Promise<Row> {
    const isNew = !this.watcher;
    const watcher = (this.watcher ??= new Connection(this.poolConfig));
    const giveUp = (): unknown => watcher.connection.stream.destroy(new Error('it does not answer'));
    const limit = setTimeout(giveUp, limitMs);
    try {
      if (isNew) await watcher.connect();
      const reply: Promise<{ rows: [Row] }> = watcher.query(sql);
      return (await reply).rows[0];
    } catch (error) {
      sever(watcher);
      this.watcher = undefined;
      throw error;
    } finally {
      clearTimeout(limit);
    }
  }

  private noteAnswer(): true {
    if (!this.available) this.log.info('The database is back');
    return (this.available = true);
  }

  private noteFailure(error: unknown): false {
    if (this.available && !this.closed) this.log.warn({ reason: messageOf(error) }, 'The database is away');
    this.available = false;
    this.awayListener();
    return false;
  }
}
