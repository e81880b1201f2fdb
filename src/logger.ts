import pino, { type Logger } from 'pino';

export type { Logger };

/** Errors keep only these fields: libraries hang request bodies and query values on them. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const code = 'code' in error ? error.code : undefined;
  return { type: error.name, code, message: error.message, stack: error.stack };
}

export function createLogger(level: string): Logger {
  return pino({ level, serializers: { err: describeError } });
}
