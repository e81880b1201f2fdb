import type { Db } from '../db/database';
import { findDifference } from '../rules/replay';
import { logOf, WITH_LOG, type MatchWithLog } from './stored-match';

/** Small enough not to hold up live rounds when this runs inside the server. */
const BATCH_SIZE = 50;
const MOST_LISTED = 100;

export interface Verification {
  checked: number;
  failed: number;
  /** The first failures, each with its match's id. */
  differences: string[];
  /** Time spent in the rules, without reading the database. */
  replayMs: number;
}

export async function verifyAll(
  db: Db,
  onProgress: (done: number, total: number) => void,
): Promise<Verification> {
  const over = { status: { not: 'IN_PROGRESS' } } as const;
  const total = await db.match.count({ where: over });
  const verification: Verification = { checked: 0, failed: 0, differences: [], replayMs: 0 };
  for (let lastId = ''; ;) {
    const matches = await db.match.findMany({
      where: { ...over, id: { gt: lastId } },
      orderBy: { id: 'asc' },
      take: BATCH_SIZE,
      include: WITH_LOG,
    });
    if (matches.length === 0) return verification;
    const startedAt = performance.now();
    for (const match of matches) {
      lastId = match.id;
      const difference = differenceIn(match);
      if (difference && verification.failed++ < MOST_LISTED) {
        verification.differences.push(`Match ${match.id}: ${difference}`);
      }
    }
    verification.replayMs += performance.now() - startedAt;
    verification.checked += matches.length;
    onProgress(verification.checked, total);
  }
}

function differenceIn(match: MatchWithLog): string | null {
  try {
    return findDifference(logOf(match));
  } catch (error) {
    return `its log is damaged (${String(error)})`;
  }
}
