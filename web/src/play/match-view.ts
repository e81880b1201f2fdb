import type { ErrorBody } from '../../../src/protocol/errors';
import type { ServerMessage, StateSnapshot } from '../../../src/protocol/messages';
import type { QuestionView } from '../../../src/protocol/question';

export type Given = string | number;
export type RoundResult = ServerMessage<'ROUND_RESULT'>;
export type MatchEnd = ServerMessage<'MATCH_END'>;

export interface OpenRound {
  roundNumber: number;
  question: QuestionView;
  /** Seconds. */
  timeLimit: number;
  endsAt: number;
  answer: Given | null;
  refusal: ErrorBody | null;
}

/** All that the page knows of a match. Its own times are on the `performance.now()` scale. */
export interface MatchView {
  found: ServerMessage<'MATCH_FOUND'> | null;
  state: StateSnapshot | null;
  open: OpenRound | null;
  last: RoundResult | null;
  /** When `last` took the place of a question on this screen. */
  revealedAt: number | null;
  end: MatchEnd | null;
  opponentLeft: boolean;
  /** The server's clock minus the page's. */
  skew: number | null;
}

export const NO_MATCH: MatchView = {
  found: null,
  state: null,
  open: null,
  last: null,
  revealedAt: null,
  end: null,
  opponentLeft: false,
  skew: null,
};

export function withMessage(view: MatchView, message: ServerMessage, now: number): MatchView {
  switch (message.type) {
    case 'MATCH_FOUND': {
      const isSame = message.matchId === view.found?.matchId;
      const kept = isSame ? view : { ...NO_MATCH, state: view.state };
      return { ...kept, found: message, opponentLeft: false, skew: message.serverNow - now };
    }
    case 'MATCH_START':
    case 'QUESTION': {
      const { roundNumber, question, timeLimit, deadline, serverNow } = message;
      const unsent = view.open?.question.id === question.id ? view.open.answer : null;
      const answer = (message.type === 'QUESTION' ? message.yourAnswer : undefined) ?? unsent;
      const skew = serverNow - now;
      const open = { roundNumber, question, timeLimit, endsAt: deadline - skew, answer, refusal: null };
      return { ...view, open, skew };
    }
    case 'ROUND_RESULT':
      // On reconnecting, the last result comes again ahead of the question that is still open.
      if (view.open && message.roundNumber < view.open.roundNumber) return { ...view, last: message };
      return { ...view, last: message, open: null, revealedAt: view.open ? now : view.revealedAt };
    case 'OPPONENT_LEFT':
      return { ...view, opponentLeft: true };
    case 'MATCH_END':
      return { ...view, end: message, open: null, revealedAt: view.open ? null : view.revealedAt };
    case 'ERROR':
      // The first answer stands, so that refusal unlocks nothing.
      if (!view.open || view.open.answer === null || message.error === 'ALREADY_ANSWERED') return view;
      return { ...view, open: { ...view.open, answer: null, refusal: message } };
    case 'MATCH_CANCELLED':
      return view;
  }
}

export function withState(view: MatchView, state: StateSnapshot): MatchView {
  // After a restart of the server, the question that was open is void.
  return { ...view, state, open: state.phase === 'waiting' ? null : view.open };
}

export function withAnswer(view: MatchView, answer: Given): MatchView {
  return view.open ? { ...view, open: { ...view.open, answer, refusal: null } } : view;
}

export function hasStarted({ state, open, last, found }: MatchView): boolean {
  return (
    Boolean(open ?? last) || (state !== null && state.matchId === found?.matchId && state.roundNumber > 0)
  );
}

/** A time from the server on the page's scale, or null if there is none or no way to tell yet. */
export function onPageClock({ skew }: MatchView, serverTime: number | undefined): number | null {
  return serverTime && skew !== null ? serverTime - skew : null;
}
