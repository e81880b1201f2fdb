function sqlState(error: unknown): string | undefined {
  const found = error as { code?: string; cause?: { originalCode?: string }; meta?: { driverAdapterError?: unknown } };
  if (found?.meta?.driverAdapterError) return sqlState(found.meta.driverAdapterError);
  return found?.cause?.originalCode ?? found?.code;
}

export function isDatabaseAway(error: unknown): boolean {
  return /^(08|57P|P1001|P1017)/.test(sqlState(error) ?? '');
}

export function isUniqueViolation(error: unknown): boolean {
  return sqlState(error) === '23505';
}

export function isRejectedData(error: unknown): boolean {
  return /^2[23]...$/.test(sqlState(error) ?? '');
}
