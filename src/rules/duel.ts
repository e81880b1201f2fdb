import type { Answer, Truth } from './answers';
import { toNumber } from './numbers';
import { mapPair, type Pair } from './pair';
import type { DuelRules } from './rulebook';

/** One side's part in a closed round. */
export interface Move {
  readonly answer: Answer;
  readonly isCorrect: boolean;
  readonly deviation: number | null;
  /** The formula's value, even where it is more than the lives that were left. */
  readonly lifeDelta: number;
  readonly livesRemaining: number;
}

export interface Round<Question extends Truth = Truth> {
  readonly number: number;
  readonly question: Question;
  readonly moves: Pair<Move>;
}

/** A duel is the list of its closed rounds. */
export type Duel<Question extends Truth = Truth> = readonly Round<Question>[];

export function livesIn(rules: DuelRules, duel: Duel): Pair<number> {
  const last = duel.at(-1);
  return last ? mapPair(last.moves, (move) => move.livesRemaining) : [rules.lives, rules.lives];
}

export function isOver(rules: DuelRules, duel: Duel): boolean {
  return duel.length >= rules.maxRounds || livesIn(rules, duel).includes(0);
}

/** The next round of `duel`. */
export function playRound<Question extends Truth>(
  rules: DuelRules,
  duel: Duel,
  question: Question,
  answers: Pair<Answer>,
): Round<Question> {
  const lives = livesIn(rules, duel);
  const verdicts = mapPair(answers, (answer) => rules.judge(question, answer));
  const damage = rules.damage(verdicts);
  const moves = mapPair(verdicts, ({ isCorrect, deviation }, side) => ({
    answer: answers[side],
    isCorrect,
    deviation: deviation && toNumber(deviation),
    lifeDelta: 0 - damage[side], // not `-damage`, which makes -0
    livesRemaining: Math.max(0, lives[side] - damage[side]),
  }));
  return { number: duel.length + 1, question, moves };
}
