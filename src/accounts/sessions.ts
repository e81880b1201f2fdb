import { randomUUID, type KeyObject } from 'node:crypto';
import type { Db, Tx } from '../db/database';
import type { RefreshToken, User } from '../db/generated/client';
import type { Limits } from '../http/limits';
import type { Session } from '../protocol/endpoints/accounts';
import { digest, randomSecret, signAccessToken } from './tokens';
import type { UserCache } from './user-cache';
import { ownUser, requireActive, signedOut } from './users';

const REFRESH_TOKEN_MS = 30 * 24 * 3600_000;
/** Two tabs may send the same token together. Any later, a second use means that it was copied. */
const REUSE_GRACE_MS = 10_000;
const REFRESHES_PER_USER = { points: 600, seconds: 15 * 60 };

export interface Sessions {
  /** Starts a session for the user whom `signIn` finds or makes. */
  open(signIn: () => Promise<User>): Promise<Session>;
  refresh(refreshToken: string): Promise<Session>;
  end(refreshToken: string): Promise<void>;
}

async function store(db: Tx, refreshToken: string, user: User, familyId: string): Promise<void> {
  const { id: userId, tokenVersion } = user;
  const expiresAt = new Date(Date.now() + REFRESH_TOKEN_MS);
  await db.refreshToken.createMany({
    data: { hash: digest(refreshToken), userId, familyId, tokenVersion, expiresAt },
  });
}

/** Also locks the user's row, so that no token joins a family while that family is being ended. */
async function markSeen(tx: Tx, id: string): Promise<User | undefined> {
  const [user] = await tx.user.updateManyAndReturn({ where: { id }, data: { lastSeenAt: new Date() } });
  return user;
}

/** Resolves to nothing, and does not throw, when the token is refused: ending its family must commit. */
async function rotate(tx: Tx, { hash, userId }: RefreshToken, successor: string): Promise<User | undefined> {
  const user = await markSeen(tx, userId);
  const token = await tx.refreshToken.findUnique({ where: { hash } });
  const now = new Date();
  if (!user || token?.tokenVersion !== user.tokenVersion || token.expiresAt <= now) return undefined;
  requireActive(user);
  if (!token.rotatedAt) {
    await tx.refreshToken.updateMany({ where: { hash }, data: { rotatedAt: now } });
  } else if (now.getTime() - token.rotatedAt.getTime() > REUSE_GRACE_MS) {
    await tx.refreshToken.deleteMany({ where: { familyId: token.familyId } });
    return undefined;
  }
  await store(tx, successor, user, token.familyId);
  return user;
}

export function createSessions(db: Db, cache: UserCache, key: KeyObject, limits: Limits): Sessions {
  const refreshes = limits.limiter('token refreshes', REFRESHES_PER_USER);

  function find(refreshToken: string): Promise<RefreshToken | null> {
    return db.refreshToken.findUnique({ where: { hash: digest(refreshToken) } });
  }

  function sessionOf(user: User, refreshToken: string): Session {
    return { accessToken: signAccessToken(key, user), refreshToken, user: ownUser(user) };
  }

  return {
    async open(signIn) {
      const user = await cache.prime(signIn);
      const refreshToken = randomSecret();
      await store(db, refreshToken, user, randomUUID());
      return sessionOf(user, refreshToken);
    },

    async refresh(refreshToken) {
      const token = await find(refreshToken);
      if (!token) throw signedOut();
      await refreshes.spend(token.userId);
      const successor = randomSecret();
      const user = await cache.prime(async () => {
        const holder = await db.$transaction((tx) => rotate(tx, token, successor));
        if (!holder) throw signedOut();
        return holder;
      });
      return sessionOf(user, successor);
    },

    async end(refreshToken) {
      const token = await find(refreshToken);
      if (!token) return;
      await db.$transaction(async (tx) => {
        await markSeen(tx, token.userId);
        await tx.refreshToken.deleteMany({ where: { familyId: token.familyId } });
      });
    },
  };
}
