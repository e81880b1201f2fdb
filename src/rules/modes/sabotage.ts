import { half, percent, roundWithin, subtract } from '../numbers';
import { closerWins, MAX_DAMAGE } from './closer-wins';
import type { ModeRules } from './mode';

const PERFECT_AIM = percent(100);

export const sabotage: ModeRules = {
  questionType: 'NUMERIC',
  lives: 100,
  maxRounds: 10,
  damage: closerWins((closer) => roundWithin(half(subtract(PERFECT_AIM, closer)), MAX_DAMAGE)),
};
