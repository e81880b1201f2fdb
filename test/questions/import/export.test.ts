import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { questionInput, type QuestionInput } from '../../../src/protocol/endpoints/questions';
import { LANGS, type Lang } from '../../../src/protocol/langs';
import { exportCsv, templateCsv } from '../../../src/questions/import/export';
import { questionsIn } from './support';

const exported = async (questions: QuestionInput[], lang: Lang) =>
  (await Readable.from(exportCsv(Readable.from([questions]), lang)).toArray()).join('');
const withoutBlanks = (value: unknown) => JSON.parse(JSON.stringify(value));

const pieces = fc.constantFrom(...'=+-@\'",;|\t\n aé1＝', 'True', '1.234', 'question', '\u00A0', '😀', ' m');
const text = fc
  .string({ unit: pieces, minLength: 1, maxLength: 6 })
  .map((each) => each.trim())
  .filter(Boolean);
const optional = fc.option(text, { nil: undefined });
const thousandths = (min: number, max: number) => fc.integer({ min, max }).map((count) => count / 1000);
const common = {
  text,
  category: text,
  lang: fc.constantFrom(...LANGS),
  explanation: optional,
  source: optional,
};
const question = fc
  .oneof(
    fc.record({
      ...common,
      type: fc.constant('BINARY'),
      options: fc
        .uniqueArray(text, { minLength: 2, maxLength: 10 })
        .map((texts) => texts.map((each, index) => ({ text: each, isCorrect: index === 0 }))),
    }),
    fc.record({
      ...common,
      type: fc.constant('NUMERIC'),
      correctValue: fc.oneof(thousandths(-9999, 9999), thousandths(-1e14, 1e14)).filter(Boolean),
      unit: optional,
      tolerancePercent: thousandths(0, 1e6),
    }),
  )
  .map((input) => questionInput.parse(input));
const exports = [fc.array(question, { minLength: 1, maxLength: 8 }), fc.constantFrom(...LANGS)] as const;

describe('an export', () => {
  it('imports again unchanged, whichever language is chosen then', async () => {
    const chosen = fc.constantFrom(undefined, ...LANGS);
    const property = fc.asyncProperty(...exports, chosen, async (questions, dialect, lang) => {
      const again = await questionsIn(await exported(questions, dialect), { lang });
      assert.deepEqual(withoutBlanks(again), withoutBlanks(questions));
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('has no cell that is a formula, whichever separator the spreadsheet expects', async () => {
    const property = fc.asyncProperty(...exports, async (questions, dialect) => {
      const csv = await exported(questions, dialect);
      const rows: string[][] = parse(csv, { bom: true, delimiter: dialect === 'en' ? ',' : ';' });
      for (const piece of rows.flat().flatMap((cell) => cell.split(/[,;\t\n]/))) {
        assert.doesNotMatch(piece, /^"*([=+@＝]|-(?![\d.]+$))/);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it("does not make the import take apostrophes off other people's files", async () => {
    const [{ text }] = await questionsIn("question;answer\n'+' or ['a','-']?;1");
    assert.equal(text, "'+' or ['a','-']?");
  });
});

describe('the template', () => {
  for (const lang of LANGS) {
    it(`imports in "${lang}" as it is`, async () => {
      const questions = await questionsIn(templateCsv(lang));
      assert.deepEqual(
        questions.map((each) => [each.lang, each.options?.length ?? each.correctValue]),
        [
          [lang, 4],
          [lang, 2],
          [lang, 1609.3],
        ],
      );
    });
  }
});
