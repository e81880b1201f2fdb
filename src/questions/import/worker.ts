import { serialize } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import { Refusal, type ErrorBody } from '../../protocol/errors';
import { readFile, type FileContents, type FileOptions } from './read-file';

export interface WorkerInput {
  bytes: Uint8Array;
  options: FileOptions;
}

/** Each batch is a serialized `FileContents`, so that the main thread can take them in one at a time. */
export type WorkerOutput = { batches: Uint8Array[] } | { refusal: ErrorBody };

const BATCH_SIZE = 500;

function sendInBatches({ questions, skipped }: FileContents): void {
  const batches: Uint8Array<ArrayBuffer>[] = [];
  for (let start = 0; start < Math.max(questions.length, skipped.length); start += BATCH_SIZE) {
    const end = start + BATCH_SIZE;
    batches.push(
      new Uint8Array(
        serialize({ questions: questions.slice(start, end), skipped: skipped.slice(start, end) }),
      ),
    );
  }
  const buffers = batches.map((batch) => batch.buffer);
  parentPort?.postMessage({ batches } satisfies WorkerOutput, buffers);
}

const { bytes, options } = workerData as WorkerInput;
void readFile(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), options).then(
  sendInBatches,
  (error) => {
    if (!(error instanceof Refusal)) throw error;
    parentPort?.postMessage({ refusal: error.body } satisfies WorkerOutput);
  },
);
