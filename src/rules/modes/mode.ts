import type { QuestionType, Verdict } from '../answers';
import type { Pair } from '../pair';

export const MODES = ['BINARY_DUEL', 'PRECISION_DUEL', 'SABOTAGE'] as const;
export type Mode = (typeof MODES)[number];

export interface ModeRules {
  readonly questionType: QuestionType;
  readonly lives: number;
  readonly maxRounds: number;
  /** The lives that each side loses in a round. */
  damage(verdicts: Pair<Verdict>): Pair<number>;
}
