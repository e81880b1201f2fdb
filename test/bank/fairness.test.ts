import assert from 'node:assert/strict';
import { LANGS } from '../../src/protocol/langs';
import { questionInput } from '../../src/protocol/endpoints/questions';
import { bank, binary, numeric, ofTemplate, questions } from './support';

function grouped(list: any[], field: string): [string, any[]][] {
  const names = new Set<string>(list.map((question) => question[field]));
  return [...names].map((name) => [name, list.filter((question) => question[field] === name)]);
}

/** How a player who knows nothing does by always picking the option that scores higher, where the two differ. */
function blindPlay(list: any[], lang: string, prefers: (a: string, b: string) => number) {
  let [won, played] = [0, 0];
  for (const { right, wrong } of list.map((question) => question.wordings[lang])) {
    for (const other of wrong) {
      const preference = prefers(right, other);
      if (preference !== 0) played += 1 / wrong.length;
      if (preference > 0) won += 1 / wrong.length;
    }
  }
  return { won, played };
}

describe('the built-in bank', () => {
  it('has 3,000 binary and 2,000 numeric questions, each kind in at least 8 categories', () => {
    assert.ok(binary.length >= 3000, `${binary.length} binary`);
    assert.ok(numeric.length >= 2000, `${numeric.length} numeric`);
    for (const list of [binary, numeric]) {
      assert.ok(grouped(list, 'category').filter(([, members]) => members.length >= 50).length >= 8);
    }
    assert.deepEqual(
      grouped(questions, 'category').map(([name]) => name),
      Object.keys(bank.categories),
    );
  });

  it('is swamped by no category and no template', () => {
    for (const list of [binary, numeric]) {
      for (const [name, { length }] of grouped(list, 'category')) assert.ok(length < list.length * 0.2, name);
      for (const [name, { length }] of grouped(list, 'template'))
        assert.ok(length < list.length * 0.11, name);
    }
  });

  it('never repeats a key, or a question with the same options', () => {
    assert.equal(new Set(questions.map(({ key }) => key)).size, questions.length);
    for (const lang of LANGS) {
      const seen = new Set();
      for (const { text, right, wrong = [''] } of questions.map(({ wordings }) => wordings[lang])) {
        for (const other of wrong) {
          const dealt = [text, ...[right, other].sort()].join('|');
          assert.ok(!seen.has(dealt), dealt);
          seen.add(dealt);
        }
      }
    }
  });

  it("meets the limits that an admin's own questions must", () => {
    for (const question of questions) {
      assert.equal(question.wordings.es.wrong?.length, question.wordings.en.wrong?.length);
      for (const lang of LANGS) {
        const { right, wrong = [], ...wording } = question.wordings[lang];
        const options = [right, ...wrong].map((text) => ({ text, isCorrect: text === right }));
        const parsed: any = questionInput.parse({ ...question, ...wording, lang, options });
        assert.equal(parsed.correctValue, question.correctValue);
      }
    }
  });

  it('asks for no number near zero, no year and no temperature in degrees, and names the unit', () => {
    for (const { correctValue, category, wordings } of numeric) {
      assert.ok(correctValue >= 1 && correctValue < 1e10, wordings.en.text);
      assert.doesNotMatch(wordings.en.text, /(what|which) year|when/i);
      assert.doesNotMatch(wordings.en.unit, /°|million|thousand/);
      if (category !== 'maths') assert.ok(wordings.en.unit && wordings.es.unit, wordings.en.text);
    }
  });

  it('gives the year of every figure that changes', () => {
    for (const { category, wordings } of questions) {
      if (!['population', 'past', 'football'].includes(category)) continue;
      for (const lang of LANGS) assert.match(wordings[lang].text, /\b(19|20)\d\d\b/);
    }
  });

  it('is written in short, whole sentences with a source', () => {
    for (const { wordings } of questions) {
      assert.match(wordings.es.text, /¿.+\?$/);
      assert.doesNotMatch(JSON.stringify(wordings.es), / (de|a) el | y I| unos un /);
      for (const { text, explanation, source } of [wordings.en, wordings.es]) {
        assert.match(text, /^\P{Ll}.{10,130}\?$/u);
        assert.match(explanation, /^.{5,170}\.$/u);
        assert.doesNotMatch(`${text} ${explanation}`, /undefined|NaN|[{}]| {2}|\.\./);
        assert.ok(source);
      }
    }
  });

  it('never names an option in the question', () => {
    for (const { wordings } of binary) {
      for (const { text, right, wrong } of [wordings.en, wordings.es]) {
        const words = ` ${text.replace(/[¿?,]/g, '')} `;
        for (const option of [right, ...wrong]) assert.ok(!words.includes(` ${option} `), text);
      }
    }
  });

  const STRATEGIES = {
    'the longer option': (a: string, b: string) => a.length - b.length,
    'the first in the alphabet': (a: string, b: string) => b.localeCompare(a, 'en'),
    'the bigger number': (a: string, b: string) => parseFloat(a) - parseFloat(b) || 0,
  };
  for (const [strategy, prefers] of Object.entries(STRATEGIES)) {
    it(`cannot be beaten by picking ${strategy}`, () => {
      for (const lang of LANGS) {
        const overall = blindPlay(binary, lang, prefers);
        assert.ok(Math.abs(overall.won / overall.played - 0.5) < 0.06, JSON.stringify(overall));
        for (const [template, list] of grouped(binary, 'template')) {
          const { won, played } = blindPlay(list, lang, prefers);
          // Three and a half standard deviations of a fair coin, as some 200 of these are tried.
          assert.ok(
            Math.abs(won - played / 2) <= 1.75 * Math.sqrt(played),
            `${template}, ${lang}: ${won} of ${played}`,
          );
        }
      }
    });
  }

  for (const [template, favourite] of [
    ['official-language', 'English'],
    ['currency', 'The euro'],
  ]) {
    it(`cannot be beaten by always answering "${favourite}"`, () => {
      const { won, played } = blindPlay(
        ofTemplate(template),
        'en',
        (a, b) => +(a === favourite) - +(b === favourite),
      );
      assert.ok(Math.abs(won / played - 0.5) < 0.2, `${won} of ${played}`);
    });
  }
});
