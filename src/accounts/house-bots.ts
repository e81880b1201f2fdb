import type { Db } from '../db/database';
import type { Caller } from '../http/caller';
import { BOT_LEVELS, type BotLevel } from '../rules/bots';

export const HOUSE_BOT_NAMES: Record<BotLevel, string> = {
  easy: 'Easy Bot',
  medium: 'Medium Bot',
  hard: 'Hard Bot',
};

export function houseBotUser(level: BotLevel): Caller {
  return {
    id: `bot-${level}`,
    username: HOUSE_BOT_NAMES[level],
    avatarUrl: null,
    role: 'PLAYER',
    kind: 'HOUSE_BOT',
    siteKey: null,
  };
}

/** Their matches need a user to point at. With no name key and no password, nobody can sign in as one. */
export async function ensureHouseBots(db: Db): Promise<void> {
  await db.user.createMany({ data: BOT_LEVELS.map(houseBotUser), skipDuplicates: true });
}
