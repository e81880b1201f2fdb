import type { Mode } from '../../../src/rules/modes/mode';
import { session } from '../api';
import { shelf } from '../lib/storage';

export interface Unfinished {
  matchId: string;
  mode: Mode;
  group: string | null;
}

const KEY = 'unfinished';

/**
 * The match whose end the player has yet to see. The server forgets a seat soon after its match,
 * so only this note lets a page that is opened later tell how it went.
 */
export const unfinished = {
  get(): Unfinished | null {
    const note = shelf.read<Unfinished & { userId: string }>(KEY);
    return note?.userId === session.user.get()?.id ? note : null;
  },
  set(match: Unfinished | null): void {
    shelf.write(KEY, match && { ...match, userId: session.user.get()?.id });
  },
};
