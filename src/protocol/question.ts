import { z } from 'zod';
import type { Answer, Truth } from '../rules/answers';
import { isPlayableNumber, roundValue } from '../rules/numbers';
import { Refusal } from './errors';
import { translate, type Lang, type Translated } from './langs';

export const OPTION_IDS = ['a', 'b'] as const;

export interface DealtWording {
  text: string;
  categoryName: string;
  /** A binary question's two options, in the order of `OPTION_IDS`. Shuffled at the deal. */
  options?: readonly [string, string];
  unit?: string | null;
  explanation: string | null;
  source: string | null;
}

/** A question as it was dealt. It holds the answer, so it never goes to a player. */
export type Question = Truth & { id: string; category: string; wordings: Translated<DealtWording> };

const viewFields = { id: z.string(), category: z.string(), categoryName: z.string(), text: z.string() };

const viewShape = z.discriminatedUnion('type', [
  z.object({
    ...viewFields,
    type: z.literal('BINARY'),
    options: z.array(z.object({ id: z.string(), text: z.string() })),
  }),
  z.object({ ...viewFields, type: z.literal('NUMERIC'), unit: z.string().nullable() }),
]);

/** What a player may see while the round is open. The `never` fields keep a `Question` from fitting. */
export type QuestionView = z.output<typeof viewShape> & {
  correctValue?: never;
  correctOptionId?: never;
  wordings?: never;
};

export const questionView: z.ZodType<QuestionView> = viewShape.meta({ id: 'Question' });

export function viewOf(question: Question, lang: Lang): QuestionView {
  const { id, category } = question;
  const { text, categoryName, options = [], unit = null } = translate(question.wordings, lang);
  if (question.type === 'NUMERIC') return { id, type: 'NUMERIC', category, categoryName, text, unit };
  const labelled = options.map((option, index) => ({ id: OPTION_IDS[index === 0 ? 0 : 1], text: option }));
  return { id, type: 'BINARY', category, categoryName, text, options: labelled };
}

export const playableNumber = z.number().refine(isPlayableNumber, 'must be below 10^12 in size');

export const answerPayload = z.object({
  questionId: z.string().max(64),
  optionId: z.string().max(64).optional().describe('For a binary question'),
  value: playableNumber.optional().describe('For a numeric question: below 10^12 in size'),
});
export type AnswerPayload = z.output<typeof answerPayload>;

/** The answer in a payload, if it is of the kind that the question asks for. */
export function readAnswer(type: Question['type'], { optionId, value }: AnswerPayload): NonNullable<Answer> {
  if (type === 'NUMERIC') {
    if (value !== undefined && optionId === undefined) return roundValue(value);
    throw new Refusal('VALIDATION_ERROR', 'This question takes { questionId, value }, with a number');
  }
  const chosen = OPTION_IDS.find((id) => id === optionId);
  if (chosen && value === undefined) return chosen;
  throw new Refusal('VALIDATION_ERROR', 'This question takes { questionId, optionId }, one of its options');
}
