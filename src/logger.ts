import pino, { type Logger, type LoggerOptions } from 'pino';

export type { Logger };

/** Errors keep only these fields: libraries hang request bodies and query values on them. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const code = 'code' in error ? error.code : undefined;
  return { type: error.name, code, message: error.message, stack: error.stack };
}

const ERROR_LEVEL = 50;
let errorCount = 0;

/** How many lines of level `error` or above this process has logged. */
export function errorsLogged(): number {
  return errorCount;
}

const hooks: LoggerOptions['hooks'] = {
  logMethod(args, write, level) {
    if (level >= ERROR_LEVEL) errorCount++;
    write.apply(this, args);
  },
};

export function createLogger(level: string): Logger {
  return pino({ level, hooks, serializers: { err: describeError } });
}
