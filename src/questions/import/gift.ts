import { decodeHTMLStrict } from 'entities';
import { parse, type GIFTQuestion, type Numerical, type TextChoice, type TextFormat } from 'gift-pegjs';
import type { Lang } from '../../protocol/langs';
import { roundValue } from '../../rules/numbers';
import { Skip, type Choice, type Draft, type Entry, type Figure } from './draft';
import { readFigure } from './figures';
import { checkQuestionCount } from './limits';
import { impliedChoice, tidy, trueOrFalse } from './words';

interface Block {
  line: number;
  lines: string[];
  category?: string;
}

/** Far more than any question that fits, and little enough for the parser. */
const MAX_BLOCK_LENGTH = 20_000;
const NOT_GIFT = 'This is not valid GIFT';

/** The parser fails a whole file for one bad question, so it gets them one by one. */
function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let category: string | undefined;
  for (const [index, content] of text.split('\n').entries()) {
    const line = content.trim();
    if (line.startsWith('//')) continue;
    if (/^\$CATEGORY:/i.test(line)) {
      // A path such as $course$/top/Rivers, in which a double slash is a slash.
      const path = line.slice(line.indexOf(':') + 1).split(/(?<!\/)\/(?!\/)/);
      category = path
        .map((name) => tidy(name.replaceAll('//', '/')))
        .findLast((name) => !/^(\$\w+\$|top|)$/.test(name));
      open = undefined;
    } else if (!line) open = undefined;
    else if (open) open.lines.push(line);
    else checkQuestionCount(blocks.push((open = { line: index + 1, lines: [line], category })));
  }
  return blocks;
}

/** Moodle takes a bare : or = in a question's text, as in "2 + 2 =", while the parser wants them escaped. */
function escapeLikeMoodle(block: string): string {
  const parts = /^(::.*?::)?((?:\\.|[^\\{])*)\{((?:\\.|[^\\}])*)\}([^{}]*)$/s.exec(block);
  if (!parts) {
    throw new Skip(`${NOT_GIFT}: a question has its answers in one pair of { }, and a blank line after it`);
  }
  const [, title, before = '', answers = '', after = ''] = parts;
  const escape = (text: string, marks: RegExp): string =>
    text.replace(marks, (mark) => (mark.length > 1 ? mark : `\\${mark}`));
  const stem = (text: string): string => escape(text, /\\.|[:=#~]/gs);
  const isNumeric = answers.trimStart().startsWith('#');
  const choices = escape(answers, isNumeric ? /\\.|(?<!\d):|:(?![\d+-])/gs : /\\.|:/gs);
  // A full stop after the answers does not make them a missing word.
  const rest = /^\s*(\.?\s*|\/\/.*)$/.test(after) ? '' : stem(after);
  return `${stem(before.trim() || rest ? before : (title?.slice(2, -2) ?? ''))}{${choices}}${rest}`.trimStart();
}

function parseBlock(block: string): GIFTQuestion | undefined {
  if (block.length > MAX_BLOCK_LENGTH) throw new Skip('The question is too long, or holds a picture');
  const escaped = escapeLikeMoodle(block);
  try {
    return parse(escaped)[0];
  } catch {
    throw new Skip(
      `${NOT_GIFT}: write numbers with a decimal point, and put \\ before = ~ # { } in an answer`,
    );
  }
}

function plain(formatted: TextFormat | null | undefined): string {
  if (formatted?.format !== 'html') return tidy(formatted?.text ?? '');
  const text = formatted.text
    .replace(/<sup\b[^<>]*>/gi, '^')
    .replace(/<\/?(p|br|div|li|tr|td|h\d)\b[^<>]*>/gi, ' ')
    .replace(/<\/?[a-z][^<>]*>/gi, '');
  return tidy(decodeHTMLStrict(text).replace(/\s+/g, ' '));
}

function shown(formatted: TextFormat): string {
  if (/<(img|audio|video)\s[^<>]*src|@@PLUGINFILE@@/i.test(formatted.text)) {
    throw new Skip('The question needs a picture or a recording');
  }
  return plain(formatted);
}

const creditOf = ({ weight, isCorrect }: Pick<TextChoice, 'weight' | 'isCorrect'>): number =>
  weight ?? (isCorrect ? 100 : 0);

function best<Answer extends Pick<TextChoice, 'weight' | 'isCorrect'>>(answers: Answer[]): Answer {
  const [first] = answers.toSorted((a, b) => creditOf(b) - creditOf(a));
  if (!first || creditOf(first) <= 0) throw new Skip('No answer is marked as right');
  return first;
}

/** An answer that earns part of the credit is not offered as wrong. */
function choiceOf(choices: TextChoice[]): Choice {
  const wrong = choices.filter((choice) => creditOf(choice) <= 0);
  return { right: shown(best(choices).text), wrong: wrong.map(({ text }) => shown(text)).filter(Boolean) };
}

function figureOf({ choices }: Numerical): Figure {
  const { number, range, numberLow, numberHigh } = Array.isArray(choices) ? best(choices).text : choices;
  const hasEnds = numberLow !== undefined && numberHigh !== undefined;
  const value = hasEnds ? Number(((numberLow + numberHigh) / 2).toPrecision(15)) : number;
  if (value === undefined) throw new Skip('The right answer is missing');
  const margin = hasEnds ? (numberHigh - numberLow) / 2 : range;
  if (!margin) return { value, tolerancePercent: margin };
  // The game keeps 3 decimals of the value and of the percentage. Both ends of the range must stay right.
  const kept = roundValue(value);
  const share = (Math.abs(margin) + Math.abs(kept - value)) / Math.abs(kept);
  const thousandths = Math.ceil(Number((share * 100_000).toPrecision(9)));
  return { value, tolerancePercent: thousandths / 1000 };
}

function draftOf({ lines, category }: Block, lang: Lang | undefined): Draft {
  const question = parseBlock(lines.join('\n'));
  if (!question || question.type === 'Category' || question.type === 'Description') throw new Skip(NOT_GIFT);
  const text = shown(question.stem);
  const draft = { text, lang: lang ?? 'en', category, explanation: plain(question.globalFeedback) };
  switch (question.type) {
    case 'TF':
      return { ...draft, answer: trueOrFalse(question.isTrue, draft.lang) };
    case 'Numerical':
      return { ...draft, answer: figureOf(question) };
    case 'MC':
      return { ...draft, answer: choiceOf(question.choices) };
    case 'Short': {
      const right = shown(best(question.choices).text);
      const answer = impliedChoice(right, text, draft.lang) ?? readFigure(right, '', lang);
      if (!answer) throw new Skip('A short-answer question cannot be played: add a wrong answer with ~');
      return { ...draft, answer };
    }
    default:
      throw new Skip(`${question.type} questions cannot be played`);
  }
}

export function giftEntries(text: string, lang: Lang | undefined): Entry[] {
  return blocksOf(text).map((block) => ({ line: block.line, read: () => draftOf(block, lang) }));
}
