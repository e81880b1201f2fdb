import { open } from 'node:fs/promises';

async function flush(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

export function flushFile(path: string): Promise<void> {
  return flush(path, 'r+');
}

/** Makes a rename in it last through a power cut. Windows and some network drives have no such call. */
export function flushFolder(path: string): Promise<void> {
  return flush(path, 'r').catch(() => {});
}
