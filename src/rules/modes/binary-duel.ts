import { mapPair } from '../pair';
import type { ModeRules } from './mode';

export const binaryDuel: ModeRules = {
  questionType: 'BINARY',
  lives: 3,
  maxRounds: 15,
  damage: (verdicts) => mapPair(verdicts, ({ isCorrect }) => (isCorrect ? 0 : 1)),
};
