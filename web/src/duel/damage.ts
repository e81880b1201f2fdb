import { MAX_DAMAGE } from '../../../src/rules/modes/closer-wins';
import type { Mode } from '../../../src/rules/modes/mode';

interface Move {
  answerGiven: string | number | null;
  deviation: number | null;
  loss: number;
}

export type Cause =
  | { kind: 'bothRight' | 'wrong' | 'silent' | 'tie' | 'wild' | 'capped' }
  | { kind: 'gap'; further: number; closer: number }
  | { kind: 'aim'; closer: number };

/** Why a round cost what it did. The amounts are the server's; this only names their cause. */
export function causeOfDamage(mode: Mode, moves: Move[]): Cause {
  const hurt = moves.filter(({ loss }) => loss > 0);
  if (mode === 'BINARY_DUEL') {
    if (hurt.length === 0) return { kind: 'bothRight' };
    return { kind: hurt.every(({ answerGiven }) => answerGiven === null) ? 'silent' : 'wrong' };
  }
  const deviations = moves.map(({ deviation }) => deviation ?? Infinity);
  const [closer, further] = [Math.min(...deviations), Math.max(...deviations)];
  if (closer === Infinity) return { kind: 'silent' };
  if (mode === 'SABOTAGE') {
    if (hurt.length > 0) return { kind: 'aim', closer };
    return { kind: closer > 99 ? 'wild' : 'tie' };
  }
  if (further === Infinity) return { kind: 'silent' };
  if (hurt.length === 0) return { kind: 'tie' };
  return further - closer > MAX_DAMAGE ? { kind: 'capped' } : { kind: 'gap', further, closer };
}
