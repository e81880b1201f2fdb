import type { Ticket } from '../../../src/protocol/endpoints/matches';
import { NO_MATCH, type MatchView } from './match-view';
import type { Wish } from './tickets';
import type { Unfinished } from './unfinished';

/** Why there is no seat any more. `MISSED`: the match ended while the page was away. */
export type Setback =
  | { kind: 'REFUSED'; error: unknown }
  | { kind: 'MISSED'; match: Unfinished }
  | { kind: 'EXPIRED' | 'HOST_LEFT' | 'REPLACED' };

/** All that the page knows of the seat, from asking for it to leaving it. */
export interface Sitting {
  wish: Wish;
  since: number;
  ticket: Ticket | null;
  /** `closed` is a finished room that is gone, whose result is still shown. */
  link: 'connecting' | 'live' | 'reconnecting' | 'closed';
  /** The player was put back in the queue. */
  isRequeued: boolean;
  match: MatchView;
  setback: Setback | null;
}

export function fresh(wish: Wish): Sitting {
  const since = performance.now();
  return {
    wish,
    since,
    ticket: null,
    link: 'connecting',
    isRequeued: false,
    match: NO_MATCH,
    setback: null,
  };
}
