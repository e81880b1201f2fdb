import type { Db } from '../db/database';
import type { Standing } from '../protocol/endpoints/groups';

const COLUMN_FOR = { WIN: 'wins', DRAW: 'draws', LOSS: 'losses', ABANDONED: 'losses' } as const;
const byName = new Intl.Collator('en', { numeric: true });

function byMerit(a: Standing, b: Standing): number {
  return b.wins - a.wins || b.draws - a.draws || b.correctAnswers - a.correctAnswers;
}

/** Every person who has finished a match in the group, best first. Equal results share a rank. */
export async function standingsOf(db: Db, groupCode: string): Promise<Standing[]> {
  const finished = { match: { groupCode, status: 'FINISHED' } } as const;
  const tallies = await db.matchPlayer.groupBy({
    by: ['userId', 'result'],
    where: finished,
    _count: true,
    _sum: { correctAnswers: true },
  });
  const members = await db.user.findMany({
    where: { seats: { some: finished }, kind: { in: ['GUEST', 'REGISTERED'] }, status: 'ACTIVE' },
    select: { id: true, username: true },
  });

  const blank = { rank: 0, played: 0, wins: 0, draws: 0, losses: 0, correctAnswers: 0 };
  const byUser = new Map(members.map(({ id, username }) => [id, { ...blank, userId: id, username }]));
  for (const { userId, result, _count: matches, _sum: sum } of tallies) {
    const standing = byUser.get(userId);
    if (!standing || !result) continue;
    standing.played += matches;
    standing[COLUMN_FOR[result]] += matches;
    standing.correctAnswers += sum.correctAnswers ?? 0;
  }

  const standings = [...byUser.values()]
    .filter((standing) => standing.played > 0)
    .sort((a, b) => byMerit(a, b) || byName.compare(a.username, b.username));
  for (const [index, standing] of standings.entries()) {
    const above = standings[index - 1];
    standing.rank = above && byMerit(above, standing) === 0 ? above.rank : index + 1;
  }
  return standings;
}
