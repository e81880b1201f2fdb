import type { Db, Tx } from '../db/database';
import type { Question } from '../protocol/question';
import type { Round } from '../rules/duel';
import type { Ending, Takeover } from '../rules/outcome';
import { otherSide, SIDES } from '../rules/pair';
import { isPerson, type MatchRecord, type RatingChanges, type StoredSetup } from './match-record';
import { commitResults, readRatingChanges } from './write-results';

// This is the one hot path. Each statement takes all its rows as one JSON value, which costs Node a small
// fraction of what Prisma's API does a row. Every statement may run twice, since a commit's reply can be lost.

/** What the database lacks of one match. */
export interface Change {
  record: MatchRecord;
  isNew: boolean;
  rounds: Round<Question>[];
  takeover: Takeover | null;
  ending: Ending | null;
}

export interface BatchResult {
  /** The matches that are still this process's. Nothing was written for the others. */
  owned: Set<string>;
  ratings: Map<string, RatingChanges>;
}

const PATIENCE = { maxWait: 30_000, timeout: 30_000 };

export function writeBatch(db: Db, owner: string, changes: Change[]): Promise<BatchResult> {
  return db.$transaction(async (tx) => {
    await insertMatches(tx, owner, changes);
    const isOpenById = await lockOwnedMatches(tx, changes);
    const open = changes.filter(({ record }) => isOpenById.get(record.id));
    await insertRounds(tx, open);
    await recordTakeovers(tx, open);
    const committedBefore = [...isOpenById].flatMap(([id, isOpen]) => (isOpen ? [] : id));
    const ratings = new Map([
      ...(await commitResults(tx, open)),
      ...(await readRatingChanges(tx, committedBefore)),
    ]);
    return { owned: new Set(isOpenById.keys()), ratings };
  }, PATIENCE);
}

async function insertMatches(tx: Tx, owner: string, changes: Change[]): Promise<void> {
  const records = changes.filter((change) => change.isNew).map((change) => change.record);
  if (records.length === 0) return;
  const matches = records.map(({ id, fingerprint, startedAt, players, setup: roomSetup }) => {
    const { mode, roomCode, groupCode, ...choices } = roomSetup;
    const setup: StoredSetup = { ...choices, players };
    return { id, mode, rules: fingerprint, roomCode, groupCode, setup, startedAt };
  });
  const seats = records.flatMap(({ id, setup, players }) =>
    SIDES.map((side) => ({
      matchId: id,
      side,
      userId: players[side].id,
      opponentId: players[otherSide(side)].id,
      mode: setup.mode,
      active: players[side].kind !== 'HOUSE_BOT',
    })),
  );
  await tx.$executeRaw`
    WITH matches AS (
      INSERT INTO "Match" (id, mode, rules, "roomCode", "groupCode", setup, "startedAt", owner)
      SELECT id, mode, rules, "roomCode", "groupCode", setup, "startedAt", ${owner}
      FROM json_populate_recordset(NULL::"Match", ${JSON.stringify(matches)}::json)
      ON CONFLICT (id) DO NOTHING
    )
    INSERT INTO "MatchPlayer" ("matchId", side, "userId", "opponentId", mode, active)
    SELECT "matchId", side, "userId", "opponentId", mode, active
    FROM json_populate_recordset(NULL::"MatchPlayer", ${JSON.stringify(seats)}::json)
    ON CONFLICT ("matchId", side) DO NOTHING`;
}

/** The fence: a process that adopts a match raises its epoch, and waits for this lock to do so. */
async function lockOwnedMatches(tx: Tx, changes: Change[]): Promise<Map<string, boolean>> {
  const claims = changes.map(({ record: { id, epoch } }) => ({ id, epoch }));
  const [locked] = await tx.$queryRaw<[{ rows: string | null }]>`
    SELECT json_agg(json_build_array(id, status = 'IN_PROGRESS'))::text AS rows FROM (
      SELECT m.id, m.status FROM "Match" m
      JOIN json_to_recordset(${JSON.stringify(claims)}::json) AS claim (id text, epoch int) USING (id, epoch)
      ORDER BY m.id FOR NO KEY UPDATE OF m
    ) owned`;
  return new Map(JSON.parse(locked.rows ?? '[]') as [string, boolean][]);
}

async function insertRounds(tx: Tx, changes: Change[]): Promise<void> {
  const rounds: object[] = [];
  const answers: object[] = [];
  for (const { record, rounds: closed } of changes) {
    const { id: matchId, players, takeover } = record;
    for (const { number, question, moves } of closed) {
      rounds.push({ matchId, number, questionId: question.id, question });
      for (const side of SIDES) {
        const { answer, isCorrect, deviation, lifeDelta, livesRemaining } = moves[side];
        answers.push({
          matchId,
          roundNumber: number,
          side,
          optionId: typeof answer === 'string' ? answer : null,
          value: typeof answer === 'number' ? answer : null,
          isCorrect,
          deviation,
          lifeDelta,
          livesRemaining,
          byBot: !isPerson(players[side]) || (takeover?.side === side && number >= takeover.fromRound),
        });
      }
    }
  }
  if (rounds.length === 0) return;
  await tx.$executeRaw`
    WITH rounds AS (
      INSERT INTO "Round" SELECT * FROM json_populate_recordset(NULL::"Round", ${JSON.stringify(rounds)}::json)
      ON CONFLICT DO NOTHING
    )
    INSERT INTO "Answer" SELECT * FROM json_populate_recordset(NULL::"Answer", ${JSON.stringify(answers)}::json)
    ON CONFLICT DO NOTHING`;
}

async function recordTakeovers(tx: Tx, changes: Change[]): Promise<void> {
  for (const { record, takeover } of changes) {
    if (!takeover) continue;
    await tx.match.update({ where: { id: record.id }, data: { takeover: { ...takeover } } });
    await tx.matchPlayer.updateMany({
      where: { matchId: record.id, side: takeover.side },
      data: { active: false },
    });
  }
}
