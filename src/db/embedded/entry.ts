import { extname, join } from 'node:path';

/** How to run a file of this folder in a thread or a process, from `dist/` and from the source alike. */
export function entry(name: string): { path: string; execArgv: string[] } {
  const extension = extname(__filename);
  const execArgv = extension === '.ts' ? ['--require', require.resolve('tsx/cjs')] : [];
  return { path: join(__dirname, name + extension), execArgv };
}
