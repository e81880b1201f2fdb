import { isBelow, percent, subtract, type Percent } from '../numbers';
import type { ModeRules } from './mode';

export const MAX_DAMAGE = 50;
const TIE_GAP = percent(0.01);

/** What the player further off loses. `further` is null if that player was silent. */
type Penalty = (closer: Percent, further: Percent | null) => number;

/** The frame of the numeric modes: a tie costs nothing, and otherwise only the one further off pays. */
export function closerWins(penalty: Penalty): ModeRules['damage'] {
  const lossOf = (own: Percent | null, rival: Percent | null): number => {
    if (rival === null) return 0;
    if (own !== null && isBelow(subtract(own, rival), TIE_GAP)) return 0;
    return penalty(rival, own);
  };
  return ([first, second]) => [
    lossOf(first.deviation, second.deviation),
    lossOf(second.deviation, first.deviation),
  ];
}
