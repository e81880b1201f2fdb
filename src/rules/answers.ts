import { deviationOf, isBelow, percent, type Percent } from './numbers';

export const QUESTION_TYPES = ['BINARY', 'NUMERIC'] as const;
export type QuestionType = (typeof QUESTION_TYPES)[number];

export const DEFAULT_TOLERANCE_PERCENT = 5;

/** All that the rules need to know of a question. */
export type Truth =
  | { readonly type: 'BINARY'; readonly correctOptionId: string }
  | { readonly type: 'NUMERIC'; readonly correctValue: number; readonly tolerancePercent: number };

/** An option id, a number, or null for silence. */
export type Answer = string | number | null;

export interface Verdict {
  readonly isCorrect: boolean;
  /** Null for silence, which is infinitely far off, and in a binary round. */
  readonly deviation: Percent | null;
}

export function judge(truth: Truth, answer: Answer): Verdict {
  if (truth.type === 'BINARY') return { isCorrect: answer === truth.correctOptionId, deviation: null };
  if (typeof answer !== 'number') return { isCorrect: false, deviation: null };
  const deviation = deviationOf(answer, truth.correctValue);
  return { isCorrect: !isBelow(percent(truth.tolerancePercent), deviation), deviation };
}

export function correctAnswerOf(truth: Truth): string | number {
  return truth.type === 'BINARY' ? truth.correctOptionId : truth.correctValue;
}
