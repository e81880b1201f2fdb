import { randomInt } from 'node:crypto';
import { LANGS, type Translated } from '../protocol/langs';
import { OPTION_IDS, type DealtWording, type Question } from '../protocol/question';
import type { BankQuestion } from './content';

/** The right option and one wrong one, as indexes in the order that players see them. */
function drawOptions(correctIndex: number, count: number): [number, number] {
  const wrongIndex = (correctIndex + randomInt(1, count)) % count;
  return randomInt(2) === 0 ? [correctIndex, wrongIndex] : [wrongIndex, correctIndex];
}

/** A question as one round plays it. Every language gets the same two options in the same order. */
export function deal(question: BankQuestion, categoryNames: Translated<string>): Question {
  const { id, category } = question;
  const wordings: Translated<DealtWording> = {};
  let drawn: [number, number] | undefined;
  for (const lang of LANGS) {
    const wording = question.wordings[lang];
    if (!wording) continue;
    const { text, explanation, source, options = [], unit = null } = wording;
    const categoryName = categoryNames[lang] ?? category;
    if (question.type === 'NUMERIC') {
      wordings[lang] = { text, categoryName, unit, explanation, source };
    } else {
      drawn ??= drawOptions(question.correctIndex, options.length);
      const pair = [options[drawn[0]], options[drawn[1]]] as [string, string];
      wordings[lang] = { text, categoryName, options: pair, explanation, source };
    }
  }
  if (question.type === 'NUMERIC') {
    const { type, correctValue, tolerancePercent } = question;
    return { id, type, category, correctValue, tolerancePercent, wordings };
  }
  const correctOptionId = drawn?.[0] === question.correctIndex ? OPTION_IDS[0] : OPTION_IDS[1];
  return { id, type: 'BINARY', category, correctOptionId, wordings };
}
