import assert from 'node:assert/strict';
import fc from 'fast-check';
import { LANGS } from '../../src/protocol/langs';
import { readTypedNumber } from '../../src/protocol/typed-number';

describe('a typed number', () => {
  const clear: Record<string, number> = {
    '1.234,5': 1234.5,
    '1,234.5': 1234.5,
    '1 234': 1234,
    '1\u202f234\u202f567,8': 1234567.8,
    '1.000.000': 1e6,
    '1,000,000': 1e6,
    '1’234’567': 1234567,
    '3.5': 3.5,
    '3,5': 3.5,
    "3'5": 3.5,
    '3,': 3,
    ',5': 0.5,
    '0.125': 0.125,
    '0,125': 0.125,
    '1234.567': 1234.567,
    ' +7 ': 7,
    '-3': -3,
    '−3': -3,
    '– 3': -3,
    '-0': 0,
    '3k': 3000,
    '1.1k': 1100,
    '8.2M': 8_200_000,
    '2,5 M': 2_500_000,
    '2 mil': 2000,
    '1 MILLÓN': 1e6,
    '47 millones': 47e6,
    '1,5 mil millones': 1.5e9,
    '2 billion': 2e9,
    '0,5 billones': 5e11,
    '1 billón': 1e12,
    '8.849E+03': 8849,
    '１２': 12,
    '1,5E+06': 1.5e6,
  };
  for (const [text, value] of Object.entries(clear)) {
    it(`reads "${text}" as ${value} in both languages`, () => {
      for (const lang of LANGS) assert.equal(readTypedNumber(text, lang), value);
    });
  }

  it('goes by the language where a mark could be either', () => {
    const read = (text: string) => LANGS.map((lang) => readTypedNumber(text, lang));
    assert.deepEqual(read('1.234'), [1.234, 1234]);
    assert.deepEqual(read('1,234'), [1234, 1.234]);
    assert.deepEqual(read('1.500 millones'), [1.5e6, 1.5e9]);
  });

  it('is null for nonsense', () => {
    const marks = [
      '',
      ' ',
      '-',
      '.',
      '--3',
      '3-',
      '1,2,3',
      '1.23.456',
      '12 34',
      '1,234 567',
      '1..2',
      '1,23.4',
    ];
    const words = ['k', 'abc', '3 cats', '3kk', '0x10', 'Infinity', '1e999', '1/2', '10²', '9'.repeat(400)];
    for (const text of [...marks, ...words]) {
      for (const lang of LANGS) assert.equal(readTypedNumber(text, lang), null, text);
    }
  });

  it('reads back whatever its language writes', () => {
    const thousandths = fc.integer({ min: -999_999_999_999_999, max: 999_999_999_999_999 });
    const property = fc.property(thousandths, fc.constantFrom(...LANGS), (count, lang) => {
      const value = count / 1000;
      assert.equal(readTypedNumber(value.toLocaleString(lang, { useGrouping: true }), lang), value);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
