import type { Context } from '../context';
import type { Routes } from '../http/api-router';
import type { Limits } from '../http/limits';
import { Refusal } from '../protocol/errors';
import type { QuestionBank } from '../questions';
import { answerQuestion, startGame } from './play';
import { soloHistory, soloRankings, soloStats } from './records';

export interface SoloNeeds {
  bank: QuestionBank;
  limits: Limits;
  isInMatch: (userId: string) => Promise<boolean>;
}

export function soloRoutes(context: Context, { bank, limits, isInMatch }: SoloNeeds): Routes {
  const db = context.database.client;
  const starts = limits.limiter('new solo games', { points: 30, seconds: 60 });

  /** A solo game tells right answers, and one of them could be that of the match's open question. */
  async function refuseDuringMatch(userId: string): Promise<void> {
    if (await isInMatch(userId)) {
      throw new Refusal('CONFLICT', 'Finish your match before you play solo', { reason: 'IN_MATCH' });
    }
  }

  return {
    'POST /game/:game/start': async (call) => {
      await refuseDuringMatch(call.caller.id);
      await starts.spend(call.caller.id);
      return startGame(context, bank, call);
    },
    'POST /game/:game/answer': async (call) => {
      await refuseDuringMatch(call.caller.id);
      return answerQuestion(context, bank, call);
    },
    'GET /game/:game/stats': ({ caller, params }) => soloStats(db, caller.id, params.game),
    'GET /game/:game/history': ({ caller, params, query }) => soloHistory(db, caller.id, params.game, query),
    'GET /game/:game/rankings': ({ params, query }) => soloRankings(db, params.game, query),
  };
}
