import type { ManagedQuestion, QuestionInput } from '../../../../src/protocol/endpoints/questions';
import type { Lang } from '../../../../src/protocol/langs';
import { readTypedNumber } from '../../../../src/protocol/typed-number';
import { isPlayableNumber, roundValue } from '../../../../src/rules/numbers';
import type { FormValues } from '../../ui/fields';

export type Problem = 'badOptions' | 'badValue' | 'badTolerance';

type Common = 'text' | 'category' | 'lang' | 'explanation' | 'source';
type AnswerPart<Type> = Omit<Extract<QuestionInput, { type: Type }>, Common>;

/** The right option keeps its place, since the other language's options are paired with these by order. */
export function readOptions(values: FormValues, before?: ManagedQuestion): AnswerPart<'BINARY'> | Problem {
  const right = values('right').trim();
  const lines = values('wrong').split('\n');
  const wrong = [...new Set(lines.map((line) => line.trim()))].filter(Boolean);
  const fits = wrong.length >= 1 && wrong.length <= 9 && wrong.every((text) => text.length <= 300);
  if (!fits || wrong.includes(right)) return 'badOptions';
  const place = before?.options?.findIndex(({ isCorrect }) => isCorrect) ?? 0;
  const options = wrong
    .map((text) => ({ text, isCorrect: false }))
    .toSpliced(place, 0, { text: right, isCorrect: true });
  return { type: 'BINARY', options };
}

export function readFigure(values: FormValues, lang: Lang): AnswerPart<'NUMERIC'> | Problem {
  const correctValue = readTypedNumber(values('value'), lang);
  const tolerancePercent = readTypedNumber(values('tolerance').replace('%', ''), lang);
  if (correctValue === null || !isPlayableNumber(correctValue) || roundValue(correctValue) === 0) {
    return 'badValue';
  }
  if (tolerancePercent === null || tolerancePercent < 0 || tolerancePercent > 1000) return 'badTolerance';
  return { type: 'NUMERIC', correctValue, tolerancePercent, unit: values('unit') || null };
}
