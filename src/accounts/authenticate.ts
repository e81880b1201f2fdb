import type { KeyObject } from 'node:crypto';
import type { Database } from '../db/database';
import { isDatabaseAway } from '../db/errors';
import type { Authenticate, Caller } from '../http/caller';
import { databaseAway } from '../http/errors';
import { botIdOf, digest, readAccessToken } from './tokens';
import type { Standing, UserCache } from './user-cache';
import { banned, signedOut } from './users';

interface Credential {
  userId: string;
  fits(standing: Standing): boolean;
  /** Whom the signature vouches for. An API key has none. */
  signedFor?: Caller;
}

function readCredential(key: KeyObject, token: string): Credential {
  const botId = botIdOf(token);
  if (botId) return { userId: botId, fits: ({ apiKeyHash }) => apiKeyHash === digest(token) };
  const { sub: id, tokenVersion, username, kind, siteKey } = readAccessToken(key, token);
  return {
    userId: id,
    fits: (standing) => standing.tokenVersion === tokenVersion,
    signedFor: { id, username, kind, siteKey, avatarUrl: null, role: 'PLAYER' },
  };
}

function admit(credential: Credential, standing: Standing | undefined): Caller {
  if (!standing || standing.status === 'DELETED' || !credential.fits(standing)) throw signedOut();
  if (standing.status === 'BANNED') throw banned();
  return standing.caller;
}

export function authenticator(database: Database, cache: UserCache, key: KeyObject): Authenticate {
  return async (token, { withoutDatabase } = {}) => {
    const credential = readCredential(key, token);
    const { userId, signedFor } = credential;
    const cached = cache.get(userId);
    // A token that does not fit is looked up: another process may have issued it a moment ago.
    if (cached && credential.fits(cached)) return admit(credential, cached);
    try {
      if (database.isAvailable()) return admit(credential, await cache.load(userId));
    } catch (error) {
      if (!isDatabaseAway(error)) throw error;
    }
    // An eviction may have been a ban, which an outage must not lift.
    if (withoutDatabase && signedFor && !cached && !cache.wasEvicted(userId)) return signedFor;
    throw databaseAway();
  };
}
