import { once } from 'node:events';
import { extname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { deserialize } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { Refusal } from '../../protocol/errors';
import { tooLarge } from './limits';
import type { FileContents, FileOptions } from './read-file';
import type { WorkerInput, WorkerOutput } from './worker';

const LIMITS = { memoryMb: 768, seconds: 180 };

async function runWorker(
  workerData: WorkerInput,
  { memoryMb, seconds }: typeof LIMITS,
): Promise<WorkerOutput> {
  const extension = extname(__filename);
  const worker = new Worker(join(__dirname, `worker${extension}`), {
    workerData,
    execArgv: extension === '.ts' ? ['--require', require.resolve('tsx/cjs')] : [],
    resourceLimits: { maxOldGenerationSizeMb: memoryMb },
  });
  try {
    const [output] = (await once(worker, 'message', { signal: AbortSignal.timeout(seconds * 1000) })) as [
      WorkerOutput,
    ];
    return output;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ABORT_ERR') throw tooLarge(`The file takes over ${seconds} seconds to read`);
    if (code === 'ERR_WORKER_OUT_OF_MEMORY')
      throw tooLarge(`The file takes over ${memoryMb} MB of memory to read`);
    throw error;
  } finally {
    await worker.terminate();
  }
}

/** Reads a file in a thread of its own, so that no file can stall live rounds or use up the server's memory. */
export async function readInWorker(
  bytes: Uint8Array,
  options: FileOptions,
  limits = LIMITS,
): Promise<FileContents> {
  const output = await runWorker({ bytes, options }, limits);
  if ('refusal' in output) throw Refusal.from(output.refusal);
  const contents: FileContents = { questions: [], skipped: [] };
  for (const batch of output.batches) {
    const { questions, skipped } = deserialize(batch) as FileContents;
    contents.questions.push(...questions);
    contents.skipped.push(...skipped);
    await nextTurn();
  }
  return contents;
}
