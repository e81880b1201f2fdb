import type { PoolConfig } from 'pg';

/** Where the data is kept: on a PostgreSQL server, or in the embedded one. */
export interface Backend {
  readonly schema: string;
  readonly poolConfig: PoolConfig;
  /** Run on each new connection. */
  readonly sessionSql?: string;
  /** How long a connection that is in use may carry nothing before it counts as lost. 0 is for ever. */
  readonly silenceLimitMs: number;
  isAvailable(): boolean;
  check(): Promise<boolean>;
  /** The embedded database needs none: its folder is locked. */
  claim?(options: { shared: boolean }): Promise<void>;
  /** Replaces the listener that is told each time it is found to be away. */
  onAway(listener: () => void): void;
  close(): Promise<void>;
}
