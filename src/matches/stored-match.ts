import type { Prisma } from '../db/generated/client';
import type { Question } from '../protocol/question';
import type { Move, Round } from '../rules/duel';
import type { Ending, Takeover } from '../rules/outcome';
import { mapPair, SIDES, type Pair } from '../rules/pair';
import type { MatchLog } from '../rules/replay';

const WITH_PLAYERS = {
  players: {
    orderBy: { side: 'asc' },
    include: {
      user: {
        select: {
          id: true,
          username: true,
          avatarUrl: true,
          role: true,
          kind: true,
          siteKey: true,
          status: true,
        },
      },
    },
  },
} as const satisfies Prisma.MatchInclude;

export const WITH_LOG = {
  ...WITH_PLAYERS,
  rounds: { orderBy: { number: 'asc' }, include: { answers: { orderBy: { side: 'asc' } } } },
} as const satisfies Prisma.MatchInclude;

export type MatchWithPlayers = Prisma.MatchGetPayload<{ include: typeof WITH_PLAYERS }>;
export type MatchWithLog = Prisma.MatchGetPayload<{ include: typeof WITH_LOG }>;

/** Rows that were read in the order of their sides. */
export function bothSides<Row>([first, second]: Row[]): Pair<Row> {
  if (first === undefined || second === undefined) throw new Error('A stored match lacks one of its sides');
  return [first, second];
}

export function roundsOf(match: MatchWithLog): Round<Question>[] {
  return match.rounds.map(({ number, question, answers }) => ({
    number,
    question: question as unknown as Question,
    moves: mapPair(
      bothSides(answers),
      ({ optionId, value, isCorrect, deviation, lifeDelta, livesRemaining }): Move => ({
        answer: optionId ?? value,
        isCorrect,
        deviation,
        lifeDelta,
        livesRemaining,
      }),
    ),
  }));
}

export function takeoverOf(match: MatchWithPlayers): Takeover | null {
  return match.takeover as Takeover | null;
}

/** The log of a match that is over. */
export function logOf(match: MatchWithLog): Omit<MatchLog, 'rounds'> & { rounds: Round<Question>[] } {
  const players = bothSides(match.players);
  return {
    rules: match.rules,
    mode: match.mode,
    rounds: roundsOf(match),
    ending: match.ending as Ending,
    takeover: takeoverOf(match),
    winner: SIDES.find((side) => players[side].userId === match.winnerId) ?? null,
    sides: mapPair(players, ({ result, livesRemaining }) => ({
      result,
      livesRemaining: livesRemaining ?? 0,
    })),
  };
}
