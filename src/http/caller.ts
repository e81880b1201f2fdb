import type { Role, UserKind } from '../protocol/endpoints/accounts';
import type { Access } from '../protocol/endpoint';
import { Refusal } from '../protocol/errors';

/** The signed-in user behind a request or a seat. */
export interface Caller {
  id: string;
  username: string;
  avatarUrl: string | null;
  role: Role;
  kind: UserKind;
  siteKey: string | null;
}

/**
 * The user of an access token or API key, or else a `Refusal`. With `withoutDatabase`, a validly
 * signed token is believed if the database is away and the user is not cached.
 */
export type Authenticate = (token: string, options?: { withoutDatabase?: boolean }) => Promise<Caller>;

const GATES: Record<Exclude<Access, 'public' | 'user'>, [(caller: Caller) => boolean, string]> = {
  person: [({ kind }) => kind !== 'BOT', 'Bot accounts cannot do this'],
  registered: [({ kind }) => kind === 'REGISTERED', 'This needs a registered account'],
  moderator: [({ role }) => role !== 'PLAYER', 'This is for moderators'],
  admin: [({ role }) => role === 'ADMIN', 'This is for admins'],
};

export function requireAccess(caller: Caller, access: Access): void {
  if (access === 'public' || access === 'user') return;
  const [admits, refusal] = GATES[access];
  if (!admits(caller)) throw new Refusal('FORBIDDEN', refusal);
}

function bearerToken(authorization: string | undefined): string | undefined {
  return authorization?.match(/^Bearer +(\S+)$/i)?.[1];
}

export function requireBearerToken(authorization: string | undefined): string {
  const token = bearerToken(authorization);
  if (!token) throw new Refusal('UNAUTHORIZED', 'Sign in, and send the access token as a bearer token');
  return token;
}
