const SHORT_MS = 12_000;
const LONG_MS = 20_000;

/**
 * How long a pupil sees the result before queueing again. The queue pairs whoever comes next, so two rivals who
 * came back together would play each other all lesson. The loser has more to look over, and goes second.
 */
export function pauseAfterMatch(
  ownId: string,
  rival: { id: string; isBot: boolean },
  winnerId: string | null,
): number {
  const goesFirst = winnerId === null ? ownId < rival.id : winnerId === ownId;
  return goesFirst || rival.isBot ? SHORT_MS : LONG_MS;
}
