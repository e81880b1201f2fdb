import { decodeHTMLStrict } from 'entities';
import { z } from 'zod';
import type { Lang } from '../../protocol/langs';
import { Skip, type Draft, type Entry } from './draft';
import { checkQuestionCount, unreadable } from './limits';
import { tidy, trueOrFalse, truthOf } from './words';

const answerText = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const result = z.object({
  type: z.string().nullish(),
  difficulty: z.string().nullish(),
  category: z.string().nullish(),
  question: z.string(),
  correct_answer: answerText,
  incorrect_answers: z.array(answerText),
});
type Result = z.output<typeof result>;
const response = z.object({ results: z.array(z.unknown()) });

const fromBase64 = (text: string): string => Buffer.from(text, 'base64').toString();

function fromUrl(text: string): string {
  try {
    // The legacy encoding has + for a space. Both write a real plus as %2B.
    return decodeURIComponent(text.replaceAll('+', ' '));
  } catch {
    throw new Skip('Its URL encoding is broken');
  }
}

/** A response does not name its encoding, but each one leaves its mark on the fields. */
function decoderFor({
  type,
  difficulty,
  category,
  question,
  correct_answer,
}: Result): (text: string) => string {
  const labels = [type, difficulty].map((label) => fromBase64(label ?? ''));
  if (labels.some((label) => /^(multiple|boolean|easy|medium|hard)$/.test(label))) return fromBase64;
  const isUrlSafe = /^[\w.~%+*!'()-]*$/.test(`${category ?? ''}${question}${correct_answer}`);
  return isUrlSafe && /%[\dA-F]{2}|[a-z]\+/i.test(question) ? fromUrl : decodeHTMLStrict;
}

function draftOf(item: unknown, lang: Lang): Draft {
  const { data, error } = result.safeParse(item);
  if (error)
    throw new Skip(`Its "${String(error.issues[0]?.path[0] ?? 'question')}" is missing or not valid`);
  const decode = decoderFor(data);
  const read = (text: string): string => tidy(decode(text));
  const [right, wrong] = [read(data.correct_answer), data.incorrect_answers.map(read).filter(Boolean)];
  const isTrue = /^boolean/i.test(read(data.type ?? '')) ? truthOf(right) : undefined;
  return {
    text: read(data.question),
    answer: isTrue === undefined ? { right, wrong } : trueOrFalse(isTrue, lang),
    lang,
    category: read(data.category ?? ''),
  };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw unreadable(`The file is not valid JSON: ${(error as SyntaxError).message.replace(/\s+/g, ' ')}`);
  }
}

/** Takes one response, a list of responses, or a list of their results. `line` counts the questions. */
export function openTriviaEntries(text: string, lang: Lang = 'en'): Entry[] {
  const items = [parseJson(text)].flat().flatMap((item) => response.safeParse(item).data?.results ?? [item]);
  checkQuestionCount(items.length);
  if (items.length > 0 && !items.some((item) => item instanceof Object && 'correct_answer' in item)) {
    throw unreadable(
      'The JSON is not from Open Trivia DB: it needs "results", each with "question", "correct_answer" and "incorrect_answers".',
    );
  }
  return items.map((item, index) => ({
    line: index + 1,
    place: `Question ${index + 1}`,
    read: () => draftOf(item, lang),
  }));
}
