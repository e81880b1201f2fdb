import { cp, mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { ClientBase } from 'pg';
import { databaseFolder } from './files';

const PREFIX = 'database.snapshot-';
const ABANDONED_MS = 24 * 60 * 60 * 1000;

export function removeSnapshot(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true });
}

async function removeAbandoned(dataDir: string): Promise<void> {
  for (const name of await readdir(dataDir)) {
    if (!name.startsWith(PREFIX)) continue;
    const path = join(dataDir, name);
    // Another backup may be removing its own just now.
    const found = await stat(path).catch(() => undefined);
    if (found && Date.now() - found.mtimeMs > ABANDONED_MS) await removeSnapshot(path);
  }
}

/**
 * Copies the database into a data folder of its own, and resolves to that folder's name within `dataDir`.
 * Nothing writes while the only connection is held, and a copy holds it far more briefly than a dump would.
 */
export async function takeSnapshot(connection: ClientBase, dataDir: string): Promise<string> {
  await removeAbandoned(dataDir);
  await connection.query('CHECKPOINT');
  const snapshot = await mkdtemp(join(dataDir, PREFIX));
  try {
    await cp(databaseFolder(dataDir), databaseFolder(snapshot), { recursive: true });
    // Fails if the database was restarted meanwhile, and so may have written.
    await connection.query('SELECT 1');
    return basename(snapshot);
  } catch (error) {
    await removeSnapshot(snapshot);
    throw error;
  }
}
