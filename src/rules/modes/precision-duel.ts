import { roundWithin, subtract } from '../numbers';
import { closerWins, MAX_DAMAGE } from './closer-wins';
import type { ModeRules } from './mode';

export const precisionDuel: ModeRules = {
  questionType: 'NUMERIC',
  lives: 100,
  maxRounds: 10,
  damage: closerWins((closer, further) =>
    further === null ? MAX_DAMAGE : roundWithin(subtract(further, closer), MAX_DAMAGE),
  ),
};
