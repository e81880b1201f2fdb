import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'pg';

export interface TestDatabase {
  env: Record<string, string>;
  dispose(): Promise<void>;
}

export async function temporaryFolder() {
  const path = await mkdtemp(join(tmpdir(), 'versus-test-'));
  return { path, dispose: () => rm(path, { recursive: true, force: true }) };
}

export async function runSql(connectionString: string, sql: string) {
  const client = new Client({ connectionString });
  await client.connect();
  return client.query(sql).finally(() => client.end());
}

export async function freshEmbeddedDatabase(): Promise<TestDatabase> {
  const folder = await temporaryFolder();
  return { env: { DATA_DIR: folder.path }, dispose: folder.dispose };
}

export async function freshPostgres(serverUrl: string, encoding = 'UTF8'): Promise<TestDatabase> {
  const name = `versus_test_${randomUUID().replaceAll('-', '')}`;
  await runSql(serverUrl, `CREATE DATABASE ${name} TEMPLATE template0 ENCODING '${encoding}' LOCALE 'C'`);
  const url = new URL(serverUrl);
  url.pathname = name;
  const folder = await temporaryFolder();
  return {
    env: { DATABASE_URL: url.href, DATA_DIR: folder.path },
    async dispose() {
      await runSql(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`);
      await folder.dispose();
    },
  };
}

/** An empty database: on the server in TEST_DATABASE_URL, or else embedded. */
export function freshDatabase(): Promise<TestDatabase> {
  const serverUrl = process.env.TEST_DATABASE_URL;
  return serverUrl ? freshPostgres(serverUrl) : freshEmbeddedDatabase();
}
