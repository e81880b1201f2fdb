import type { z } from 'zod';
import { questionInput, type QuestionInput } from '../../protocol/endpoints/questions';
import type { Lang } from '../../protocol/langs';
import { isPlayableNumber, roundValue } from '../../rules/numbers';

export interface Choice {
  right: string;
  wrong: string[];
}

export interface Figure {
  value: number;
  unit?: string;
  tolerancePercent?: number;
}

/** A question as a file states it, not yet checked. */
export interface Draft {
  text: string;
  answer: Choice | Figure;
  lang: Lang;
  category?: string;
  explanation?: string;
  source?: string;
}

/** One row or block of a file. They are all counted before any is read. */
export interface Entry {
  line: number;
  /** Where to look, when the line alone does not say. */
  place?: string;
  /** Throws a `Skip` if this is no usable question. */
  read(): Draft;
}

/** Why one entry is left out. The rest of the file goes on. */
export class Skip extends Error {}

export function skippedEntry(line: number, reason: string): Entry {
  return {
    line,
    read: () => {
      throw new Skip(reason);
    },
  };
}

/** A piece of the file, short enough for a message. */
export function quoted(text: string): string {
  return `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
}

const FIELD_NAMES: Record<string, string> = {
  text: 'question',
  options: 'answer',
  tolerancePercent: 'tolerance',
};
export const MAX_WRONG_ANSWERS = 9;
const ASKS_FOR_YEAR =
  /\b(when|(what|which) year|cu[aá]ndo|qu[eé] año)\b|^((the|el) )?(year|año)\b|\b(the year|el año)\W*$/i;
const ASKS_FOR_AMOUNT = /\b(how|cu[aá]nt[oa]s?)\b/i;

function optionsOf({ right, wrong }: Choice): object {
  const others = [...new Set(wrong)];
  if (!right) throw new Skip('The right answer is empty');
  if (others.includes(right)) throw new Skip(`${quoted(right)} is both right and wrong`);
  if (others.length === 0) throw new Skip('There is no wrong answer to choose from');
  if (others.length > MAX_WRONG_ANSWERS) throw new Skip(`There are over ${MAX_WRONG_ANSWERS} wrong answers`);
  const options = [right, ...others].map((text) => ({ text, isCorrect: text === right }));
  return { type: 'BINARY', options };
}

function figureOf({ value, unit, tolerancePercent }: Figure, text: string): object {
  if (!isPlayableNumber(value)) throw new Skip('The answer must be below 10^12: ask for it in millions');
  if (roundValue(value) === 0) {
    throw new Skip(
      'The answer is 0 (to 3 decimals), and guesses are scored in percent of it: add a wrong answer',
    );
  }
  // The usual 5% would take any year within a lifetime of 1492 as right.
  const mayBeYear = Number.isInteger(value) && value >= 100 && value <= 2200 && !unit;
  const isYear = mayBeYear && ASKS_FOR_YEAR.test(text) && !ASKS_FOR_AMOUNT.test(text);
  return {
    type: 'NUMERIC',
    correctValue: value,
    unit: unit || undefined,
    tolerancePercent: tolerancePercent ?? (isYear ? 0 : undefined),
  };
}

function reasonFor(issue: z.core.$ZodIssue): string {
  const key = String(issue.path[0]);
  const field = FIELD_NAMES[key] ?? key;
  if (issue.code === 'too_big' && issue.origin === 'string') {
    return `The ${field} is longer than ${issue.maximum} characters`;
  }
  return `The ${field} is not valid: ${issue.message}`;
}

export function toQuestion(
  { text, answer, lang, explanation, source }: Draft,
  category: string,
): QuestionInput {
  if (!text) throw new Skip('The question is empty');
  const { data, error } = questionInput.safeParse({
    text,
    category,
    lang,
    explanation: explanation || undefined,
    source: source || undefined,
    ...('right' in answer ? optionsOf(answer) : figureOf(answer, text)),
  });
  if (error) throw new Skip(error.issues.map(reasonFor).join('. '));
  if (JSON.stringify(data).includes('\uFFFD')) {
    throw new Skip(
      'Some letters were lost when the file was saved (\uFFFD): type them again and save as UTF-8',
    );
  }
  return data;
}
