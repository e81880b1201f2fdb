import assert from 'node:assert/strict';
import { answersIn, assertSkips, questionsIn } from './support';

const blocks = (...questions: string[]) => questions.join('\n\n');

describe('a GIFT file', () => {
  it('gives true or false and multiple choice', async () => {
    const file = blocks(
      'A {T}',
      'B {falso}',
      'C {~x =y#Well done ~z}',
      'D {~%50%x ~%50%y ~%-100%z}',
      'E {=x ~%25%y ~z}',
    );
    assert.deepEqual(await answersIn(file, { lang: 'es' }), [
      ['Verdadero', 'Falso'],
      ['Falso', 'Verdadero'],
      ['y', 'x', 'z'],
      ['x', 'z'],
      ['x', 'z'],
    ]);
  });

  it('turns a margin or a range into a tolerance that covers both its ends', async () => {
    const answers = [
      '#200:10',
      '#-30..-10',
      '#7:0',
      '#7',
      '#=%50%90:20 =100:1#Note: good',
      '#3.141..3.142',
      '=4',
    ];
    const questions = await questionsIn(blocks(...answers.map((answer) => `How many? {${answer}}`)), {
      lang: 'es',
    });
    assert.deepEqual(
      questions.map(({ correctValue, tolerancePercent }) => [correctValue, tolerancePercent]),
      [
        [200, 5],
        [-20, 50],
        [7, 0],
        [7, 5],
        [100, 1],
        [3.142, 0.032],
        [4, 5],
      ],
    );
  });

  it('reads text as Moodle shows it', async () => {
    const file = blocks(
      '// A comment {T}\n::Sum:: Solve: 2 + 2 = ? {#4}',
      '[html]<p>Is 10<sup>2</sup> &gt; <b>99</b>?</p>{T}',
      'A set \\{1\\} at 3:30 {=a\\=b ~1:2}.',
      'Lima is in {=Peru ~Chile} today.',
      '::Only a title::{F}',
    );
    const questions = await questionsIn(file.replaceAll('\n', '\r\n'));
    assert.deepEqual(
      questions.map(({ text }) => text),
      ['Solve: 2 + 2 = ?', 'Is 10^2 > 99?', 'A set {1} at 3:30', 'Lima is in _____ today.', 'Only a title'],
    );
    assert.deepEqual(
      questions[2].options.map(({ text }: any) => text),
      ['a=b', '1:2'],
    );
  });

  it('takes categories and general feedback', async () => {
    const file = 'A {T}\n\n$CATEGORY: $course$/top/Rock//Pop\nB {T####Because}';
    const [first, second] = await questionsIn(file, { filename: 'music.txt' });
    assert.deepEqual([first.category, second.category, second.explanation], ['music', 'Rock/Pop', 'Because']);
  });

  it('skips what cannot be played, by its line, and keeps the rest', async () => {
    const file = blocks(
      'Essay {}',
      'Name {=Ann}',
      'Match {=a -> b =c -> d}',
      'Open {=a ~b',
      'Pi {#3,14}',
      '[html]<img src\\="a.png"> {T}',
      'None {~a ~b}',
      'Good {#2}',
    );
    const reasons = {
      1: /Essay/,
      3: /short-answer/,
      5: /Matching/,
      7: /pair of/,
      9: /decimal point/,
      11: /picture/,
      13: /No answer is marked/,
    };
    assert.deepEqual(await assertSkips(file, reasons), [2]);
  });
});
