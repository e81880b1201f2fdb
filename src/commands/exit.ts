import { HostError } from '../host-error';
import { Refusal } from '../protocol/errors';

export function exitOnError(error: unknown): never {
  console.error(error instanceof HostError || error instanceof Refusal ? error.message : error);
  process.exit(1);
}
