import type { PlayerSnapshot } from '../../../src/protocol/messages';
import { useUser } from '../api';
import { useLang } from '../i18n';
import { namedIn } from '../i18n/names';
import type { MatchView } from './match-view';

export interface Fighter {
  id: string;
  username: string;
  avatarUrl?: string | null;
  isBot: boolean;
}

export const CORNERS = ['you', 'rival'] as const;
export type Corner = (typeof CORNERS)[number];
export type Sides<Player = Fighter> = Record<Corner, Player>;
export type LiveSides = Sides<Fighter & PlayerSnapshot>;

/** Both players as this one sees them, or null while the other seat is empty. */
export function useSidesOf({ state, found }: MatchView): LiveSides | null {
  const user = useUser();
  const lang = useLang();
  const own = user && state?.players[user.id];
  if (!state || !user || !own) return null;
  const other = Object.values(state.players).find(({ userId }) => userId !== user.id);
  if (!other) return null;
  const avatarUrl = found?.opponent.id === other.userId ? found.opponent.avatarUrl : null;
  return {
    you: { ...own, id: user.id, avatarUrl: user.avatarUrl },
    rival: { ...namedIn(lang, other), id: other.userId, avatarUrl },
  };
}
