import type { RouteName } from '../../../src/protocol/api';
import type { OwnUser } from '../../../src/protocol/endpoints/accounts';
import { shelf } from '../lib/storage';
import { useStore } from '../lib/store';
import { sender, type InputArgs, type Output } from './request';
import { SessionKeeper } from './session';

/** Calls a route with no token, as signing in does. */
export const send = sender(location.origin);

export const session = new SessionKeeper(send, shelf);
addEventListener('storage', () => session.sync());

/** Calls a route as the current player: `api('GET /users/:id', { params: { id } })`. */
export function api<Name extends RouteName>(route: Name, ...[input]: InputArgs<Name>): Promise<Output<Name>> {
  return session.call(route, input);
}

/** Null only until the first call has made a guest. */
export function useUser(): OwnUser | null {
  return useStore(session.user);
}
