import { z } from 'zod';
import type { Mode } from '../rules/modes/mode';
import type { ErrorBody } from './errors';
import type { AnswerPayload, QuestionView } from './question';

const byUserId = z.record(z.string(), z.number());
const answer = z.union([z.string(), z.number()]);

export const roundResult = z.object({
  type: z.literal('ROUND_RESULT'),
  roundNumber: z.number(),
  answers: z.array(
    z.object({
      userId: z.string(),
      answerGiven: answer.nullable(),
      isCorrect: z.boolean(),
      deviation: z.number().nullable(),
    }),
  ),
  lifeDeltas: byUserId,
  livesRemaining: byUserId,
  correctAnswer: answer,
  /** Numeric rounds only. */
  tolerancePercent: z.number().optional(),
  explanation: z.string().nullable(),
  source: z.string().nullable(),
});

export type Phase = 'waiting' | 'ready' | 'question' | 'reveal' | 'saving' | 'finished';
export type CancelReason = 'OPPONENT_LEFT' | 'NOT_READY' | 'EXPIRED' | 'SERVER_STOPPING';

export interface PlayerSnapshot {
  userId: string;
  username: string;
  lives: number;
  ready: boolean;
  answered: boolean;
  connected: boolean;
  /** When an absent player's seat is given up; 0 while connected. */
  reconnectDeadline: number;
  isBot: boolean;
  /** Whether this player has asked for a rematch. */
  rematch: boolean;
}

/** The synced state as plain data: what `room.state.toJSON()` gives. */
export interface StateSnapshot {
  matchId: string;
  mode: Mode;
  phase: Phase;
  roundNumber: number;
  /** When the current wait ends; 0 if it has no limit. */
  deadline: number;
  players: Record<string, PlayerSnapshot>;
}

interface OpenRound {
  roundNumber: number;
  question: QuestionView;
  /** Seconds. */
  timeLimit: number;
  deadline: number;
  serverNow: number;
}

interface Payloads {
  MATCH_FOUND: {
    matchId: string;
    mode: Mode;
    opponent: { id: string; username: string; avatarUrl: string | null; isBot: boolean };
    serverNow: number;
  };
  /** Opens round 1. Later rounds, and round 1 for whoever returns to it, come as `QUESTION`. */
  MATCH_START: OpenRound & { mode: Mode; initialLives: number };
  QUESTION: OpenRound & { yourAnswer?: string | number };
  ROUND_RESULT: z.output<typeof roundResult> & { question: QuestionView };
  OPPONENT_LEFT: { userId: string };
  MATCH_END: {
    matchId: string;
    winnerId: string | null;
    /** `ABANDONED` with no winner is an aborted match. */
    result: 'WIN' | 'DRAW' | 'ABANDONED';
    stats: Record<string, { correctAnswers: number; avgDeviation: number | null }>;
    ratings: Record<string, { before: number; after: number }> | null;
  };
  MATCH_CANCELLED: { reason: CancelReason };
  ERROR: ErrorBody;
}

export type ServerMessageType = keyof Payloads;
export type ServerMessage<Type extends ServerMessageType = ServerMessageType> = {
  [Name in Type]: { type: Name } & Payloads[Name];
}[Type];

export interface ClientMessages {
  ready: undefined;
  answer: AnswerPayload;
  leave: undefined;
  rematch: undefined;
}

/** Why the server closed a socket. After any other code, `POST match/rejoin` finds the seat again. */
export const CLOSE_CODES = {
  /** The seat is gone: the player left, or the room closed. */
  SEAT_GONE: 4000,
  /** A newer connection has the seat. Rejoining from here would take it back. */
  REPLACED: 4101,
  /** The account was banned or deleted, or its password changed. */
  SIGNED_OUT: 4102,
  /** The server is stopping and has saved the match for resuming. */
  SUSPENDED: 4103,
  TOO_MANY_MESSAGES: 4104,
  /** The connection was taken for dead. */
  DROPPED: 4105,
} as const;

/** An event stream has no synced state, so it gets this first, and again on every change. */
export type StateEvent = { type: 'STATE'; serverNow: number } & StateSnapshot;
