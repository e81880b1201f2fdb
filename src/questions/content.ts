import type { Question as QuestionRow } from '../db/generated/client';
import type { QuestionInput } from '../protocol/endpoints/questions';
import { LANGS, translate, type Lang, type Translated } from '../protocol/langs';

export type Wording = {
  text: string;
  /** A binary question's options, in the same order in every language. */
  options?: string[];
  unit?: string | null;
  explanation: string | null;
  source: string | null;
};

/** What a question asks and what its answer is, in every language that it has. */
export type Content = { category: string; wordings: Translated<Wording> } & (
  | { type: 'BINARY'; correctIndex: number }
  | { type: 'NUMERIC'; correctValue: number; tolerancePercent: number }
);

export type BankQuestion = Content & {
  id: string;
  /** Unique, and higher for a question added later. Below zero for a built-in one. */
  position: number;
  builtin: boolean;
  retired: boolean;
  template: string | null;
  subjects: readonly string[];
};

type Columns = Pick<QuestionRow, 'type' | 'category' | 'correctIndex' | 'correctValue' | 'tolerancePercent'>;

export function langsOf({ wordings }: Content): Lang[] {
  return LANGS.filter((lang) => wordings[lang]);
}

export function contentFromInput(input: QuestionInput): Content {
  const { category, lang, text } = input;
  const wording = { text, explanation: input.explanation || null, source: input.source || null };
  if (input.type === 'NUMERIC') {
    const { type, correctValue, tolerancePercent } = input;
    const wordings = { [lang]: { ...wording, unit: input.unit || null } };
    return { type, category, correctValue, tolerancePercent, wordings };
  }
  return {
    type: 'BINARY',
    category,
    correctIndex: input.options.findIndex((option) => option.isCorrect),
    wordings: { [lang]: { ...wording, options: input.options.map((option) => option.text) } },
  };
}

/** The question as it would be posted: in `preferred`, or else in the language that it has. */
export function asInput(
  content: Content,
  preferred: Lang,
): QuestionInput & Pick<Wording, 'explanation' | 'source'> {
  const lang = content.wordings[preferred] ? preferred : (langsOf(content)[0] ?? preferred);
  const { text, explanation, source, options = [], unit = null } = translate(content.wordings, lang);
  const common = { text, category: content.category, lang, explanation, source };
  if (content.type === 'NUMERIC') {
    const { type, correctValue, tolerancePercent } = content;
    return { type, ...common, correctValue, unit, tolerancePercent };
  }
  const marked = options.map((option, index) => ({
    text: option,
    isCorrect: index === content.correctIndex,
  }));
  return { type: 'BINARY', ...common, options: marked };
}

export function asColumns(content: Content): Columns & Pick<Content, 'wordings'> {
  const { type, category, wordings } = content;
  const blank = { type, category, wordings, correctIndex: null, correctValue: null, tolerancePercent: null };
  if (content.type === 'BINARY') return { ...blank, correctIndex: content.correctIndex };
  return { ...blank, correctValue: content.correctValue, tolerancePercent: content.tolerancePercent };
}

function contentFromRow(row: QuestionRow): Content {
  const { type, category, correctIndex, correctValue, tolerancePercent } = row;
  const wordings = row.wordings as Content['wordings'];
  if (type === 'BINARY' && correctIndex !== null) return { type, category, wordings, correctIndex };
  if (type === 'NUMERIC' && correctValue !== null && tolerancePercent !== null) {
    return { type, category, wordings, correctValue, tolerancePercent };
  }
  throw new Error(`Question ${row.id} is stored without its answer`);
}

const NO_SUBJECTS: readonly string[] = [];

/** The question that a row stands for. `shipped` is the package's version of it, if there is one. */
export function questionFromRow(row: QuestionRow, shipped: BankQuestion | undefined): BankQuestion {
  const { id, builtin, retired } = row;
  if (shipped && !row.edited) return { ...shipped, retired };
  const { position, template = null, subjects = NO_SUBJECTS } = shipped ?? { position: row.position };
  return { id, position, builtin, retired, template, subjects, ...contentFromRow(row) };
}
