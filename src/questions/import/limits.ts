import { MAX_IMPORT_BYTES } from '../../protocol/endpoints/import';
import { Refusal } from '../../protocol/errors';

const MAX_QUESTIONS = 100_000;
/** A workbook with the most questions allowed unpacks to about half of this. */
export const MAX_UNPACKED_BYTES = 100 * 1024 * 1024;

export function megabytes(bytes: number): string {
  return `${bytes / 1024 / 1024} MB`;
}

export function tooLarge(cause: string): Refusal {
  return new Refusal('PAYLOAD_TOO_LARGE', `${cause}. Split it into smaller files.`);
}

export function unreadable(cause: string): Refusal {
  return new Refusal('VALIDATION_ERROR', cause);
}

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_IMPORT_BYTES)
    throw tooLarge(`The file is over the limit of ${megabytes(MAX_IMPORT_BYTES)}`);
}

export function checkQuestionCount(count: number): void {
  if (count <= MAX_QUESTIONS) return;
  throw tooLarge(`The file is over the limit of ${MAX_QUESTIONS.toLocaleString('en')} questions`);
}
