import assert from 'node:assert/strict';
import {
  averageDeviation,
  endingWhenBothGone,
  endingWhenNotResumed,
  settle,
  type Ending,
  type Takeover,
} from '../../src/rules/outcome';
import type { Pair } from '../../src/rules/pair';
import { currentRules } from '../../src/rules/rulebook';
import { BINARY, numeric, playTurns, type Turn } from './support';

function outcomeOf(rounds: Pair<number | null>[], ending: Ending, takeover: Takeover | null = null) {
  const rules = currentRules('PRECISION_DUEL');
  const turns = rounds.map((answers) => ({ truth: numeric(100), answers }));
  return settle(rules, playTurns(rules, turns), ending, takeover);
}

const summary = ({ winner, result, sides }: ReturnType<typeof settle>) => [
  winner,
  result,
  ...sides.map((side) => side.result),
];

describe('the outcome of a match', () => {
  it('goes to whoever has more lives when the questions run out', () => {
    assert.deepEqual(summary(outcomeOf([[101, 100]], { kind: 'OUT_OF_QUESTIONS' })), [
      1,
      'WIN',
      'LOSS',
      'WIN',
    ]);
  });

  it('is a draw when both lose their last life together', () => {
    const rules = currentRules('BINARY_DUEL');
    const duel = playTurns(rules, Array<Turn>(5).fill({ truth: BINARY, answers: ['b', null] }));
    assert.equal(duel.length, 3);
    assert.deepEqual(summary(settle(rules, duel, { kind: 'PLAYED_OUT' }, null)), [
      null,
      'DRAW',
      'DRAW',
      'DRAW',
    ]);
  });

  it('is lost by whoever leaves, even when ahead', () => {
    const outcome = outcomeOf([[100, 150]], { kind: 'LEFT', side: 0 });
    assert.deepEqual(summary(outcome), [1, 'ABANDONED', 'ABANDONED', 'WIN']);
  });

  it('counts for nobody when aborted', () => {
    assert.deepEqual(summary(outcomeOf([[100, 150]], { kind: 'ABORTED' })), [null, 'ABANDONED', null, null]);
  });

  it('averages the deviation of the answers given, leaving out silence', () => {
    const { sides } = outcomeOf(
      [
        [104, null],
        [80, null],
      ],
      { kind: 'PLAYED_OUT' },
    );
    assert.deepEqual(sides.map(averageDeviation), [12, null]);
    assert.deepEqual(
      sides.map((side) => side.correctAnswers),
      [1, 0],
    );
  });

  it("gives a player none of the bot's answers, nor its win, after a takeover", () => {
    const { sides } = outcomeOf(
      [
        [110, 110],
        [100, 150],
      ],
      { kind: 'PLAYED_OUT' },
      { side: 0, fromRound: 2 },
    );
    assert.deepEqual(sides[0], {
      result: 'ABANDONED',
      livesRemaining: 100,
      correctAnswers: 0,
      deviationSum: 10,
      numericAnswers: 1,
    });
  });
});

describe('a match that its players do not return to', () => {
  it('is lost by whoever dropped first, unless they dropped within 5 s', () => {
    assert.deepEqual(endingWhenBothGone([0, 5001]), { kind: 'LEFT', side: 0 });
    assert.deepEqual(endingWhenBothGone([5001, 0]), { kind: 'LEFT', side: 1 });
    assert.deepEqual(endingWhenBothGone([0, 5000]), { kind: 'ABORTED' });
  });

  it('is won after a crash only by a lone returner who is ahead', () => {
    assert.deepEqual(endingWhenNotResumed([3, 2], 0), { kind: 'LEFT', side: 1 });
    assert.deepEqual(endingWhenNotResumed([3, 2], 1), { kind: 'ABORTED' });
    assert.deepEqual(endingWhenNotResumed([2, 2], 0), { kind: 'ABORTED' });
    assert.deepEqual(endingWhenNotResumed([3, 2], null), { kind: 'ABORTED' });
  });
});
