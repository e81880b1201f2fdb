import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { access, constants, copyFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { Command } from 'commander';
import { dump } from '../db/backup/dump';
import { readHeader } from '../db/backup/format';
import { databaseFolder } from '../db/embedded/files';
import { flushFile, flushFolder } from '../db/flush';
import { HostError } from '../host-error';
import { readSettings, type Settings } from '../settings';
import { runTask, type Task } from './task';

/** Writes a new file, by a name within the data folder or by a full path. Resolves to the number of rows. */
export const backupTask: Task<{ file: string }, number> = {
  name: 'backup',
  async run({ database, settings }, { file }) {
    const path = resolve(settings.dataDir, file);
    try {
      return await database.withConnection((connection) => dump(connection, path));
    } catch (error) {
      await rm(path, { force: true });
      throw forHost(error);
    }
  },
};

function forHost(error: unknown): unknown {
  const isSystemError = error instanceof Error && 'syscall' in error;
  return isSystemError ? new HostError(`Cannot write the backup: ${error.message}.`) : error;
}

async function assertWritable(file: string): Promise<void> {
  await access(dirname(file), constants.W_OK);
  if (!existsSync(file)) return;
  const existing = await stat(file);
  if (existing.isFile() && (existing.size === 0 || (await readHeader(file).catch(() => false)))) return;
  throw new HostError(`${file} exists and is not a Versus backup. Choose another name.`);
}

/** The file gets its name only once it is whole. Resolves to the number of rows. */
export async function backUp(settings: Settings, file: string): Promise<number> {
  if (!settings.databaseUrl && !existsSync(databaseFolder(settings.dataDir))) {
    throw new HostError(
      `There is no database in ${settings.dataDir}. Set DATA_DIR or DATABASE_URL as for the server.`,
    );
  }
  const name = `versus-backup-${randomUUID()}.part`;
  const draft = join(dirname(file), name);
  // A running server may be able to write nowhere but in its data folder.
  const written = settings.databaseUrl ? draft : join(settings.dataDir, name);
  try {
    await assertWritable(file);
    const rows = await runTask(backupTask, { file: settings.databaseUrl ? draft : name }, settings);
    if (!existsSync(draft)) await copyFile(written, draft).then(() => flushFile(draft));
    await rename(draft, file);
    await flushFolder(dirname(file));
    return rows;
  } catch (error) {
    throw forHost(error);
  } finally {
    await Promise.allSettled([rm(written), rm(draft)]);
  }
}

export const backupCommand = new Command('backup')
  .description('write the whole database to one file; the server may be running')
  .argument('<file>', 'the file to write; an earlier backup of that name is replaced')
  .action(async (file: string) => {
    const rows = await backUp(readSettings(process.env), resolve(file));
    console.log(`Saved ${rows.toLocaleString('en')} rows to ${file}.`);
  });
