import type { Lang } from '../../protocol/langs';
import { readHeader, type Cell, type Column, type Columns, type Row } from './columns';
import { quoted, Skip, type Choice, type Draft, type Entry, type Figure } from './draft';
import { isExportHeader } from './export';
import { notationOf, readFigure, withUnit } from './figures';
import { unguardFormulas } from './formulas';
import { checkQuestionCount } from './limits';
import { choiceAmong, namingOf, type Marked, type Naming } from './right-option';
import { impliedChoice, langNamed, tidy, trueOrFalse } from './words';

export interface TableHints {
  /** The language that the file was said to be in. */
  lang?: Lang;
  /** The language whose spreadsheets part cells as this file does. */
  dialect?: Lang;
  category?: string;
}

const TOTAL = /^((sub|grand )?total(es| general)?|suma?):?$/i;
const BECAME_DATE =
  'The spreadsheet holds a date in place of an answer, as it does when one types 1/2 or 3-5: ' +
  'format the cell as text and type it again';

/** The rows under one header, and what they show about each other. */
class Table {
  readonly rows: Row[];
  private readonly columns: Columns;
  private readonly clean: (text: string) => string;
  private readonly headerLang: Lang;
  private readonly headerNotation: Lang | undefined;
  private readonly naming: Naming;

  constructor(
    header: Row,
    below: Row[],
    private readonly hints: TableHints,
  ) {
    const columns = (this.columns = readHeader(header));
    const [question, answer] = [columns.question[0], columns.answer[0]];
    this.clean = isExportHeader(header.cells) ? (text) => unguardFormulas(text.trim()) : tidy;
    this.headerLang = question?.lang ?? 'en';
    this.rows = below.filter((row) => row.fault || this.holdsQuestion(row));
    checkQuestionCount(this.rows.length);

    // Headers suggest how numbers are written, unless the file shows otherwise, as one from Mexico may.
    const shown = new Set([hints.dialect, ...this.rows.map((row) => notationOf(this.typed(row, answer)))]);
    this.headerNotation = shown.has(this.headerLang === 'en' ? 'es' : 'en') ? undefined : this.headerLang;
    const marked = columns.option.length > 0 ? this.rows.map((row) => this.marked(row, 'en')) : [];
    const withOptions = marked.filter(({ options }) => options.some(Boolean));
    this.naming = namingOf(answer?.header ?? '', withOptions);
  }

  read(row: Row): Draft {
    if (row.fault) throw new Skip(row.fault);
    const { question, category, topic, explanation, source } = this.columns;
    const rowLang = this.langOf(row);
    const lang = rowLang ?? this.hints.lang ?? this.headerLang;
    const text = ([column]: Column[]): string => this.text(row, column, lang);
    if (!text(question)) throw new Skip('The question is empty');
    return {
      text: text(question),
      answer: this.choiceOf(row, lang) ?? this.figureOf(row, lang, this.notationFor(rowLang)),
      lang,
      category: text(category) || text(topic) || this.hints.category,
      explanation: text(explanation),
      source: text(source),
    };
  }

  /** Templates come with numbered blank rows, and files joined together repeat their header. */
  private holdsQuestion({ cells }: Row): boolean {
    const { question, answer, option, wrong } = this.columns;
    if ([...question, ...answer].every(({ index, header }) => cells[index] === header)) return false;
    return [question, answer, option, wrong].flat().some(({ index }) => !isBlank(cells[index]));
  }

  private langOf(row: Row): Lang | undefined {
    const name = this.text(row, this.columns.lang[0], 'en');
    const lang = langNamed(name);
    if (name && !lang) throw new Skip(`The language ${quoted(name)} is neither en nor es`);
    return lang;
  }

  /** An English row in a Spanish file could have its numbers either way. */
  private notationFor(rowLang: Lang | undefined): Lang | undefined {
    const { lang } = this.hints;
    if (rowLang && lang && rowLang !== lang) return undefined;
    return rowLang ?? lang ?? this.headerNotation;
  }

  private typed({ cells }: Row, column: Column | undefined): string {
    const cell = column && cells[column.index];
    return typeof cell === 'string' ? cell : '';
  }

  private text({ cells }: Row, column: Column | undefined, lang: Lang): string {
    const cell = (column && cells[column.index]) ?? '';
    if (typeof cell === 'string') return cell && this.clean(cell);
    if (typeof cell === 'boolean') return trueOrFalse(cell, lang).right;
    if (cell instanceof Date) return cell.toJSON()?.slice(0, 10) ?? '';
    return String(cell.value).replace('.', lang === 'es' ? ',' : '.') + (cell.unit ?? '');
  }

  private marked(row: Row, lang: Lang): Marked {
    const options: string[] = [];
    const offset = this.columns.option[0]?.position === 0 ? 1 : 0;
    for (const column of this.columns.option) {
      // A missing column keeps its place, so that D is still the fourth.
      while (options.length < Math.min(column.position ?? 0, 20) + offset - 1) options.push('');
      options.push(this.text(row, column, lang));
    }
    return { options, mark: this.text(row, this.columns.answer[0], lang) };
  }

  private choiceOf(row: Row, lang: Lang): Choice | undefined {
    const { question, answer, option, wrong } = this.columns;
    if ([answer, option, wrong].flat().some(({ index }) => row.cells[index] instanceof Date)) {
      throw new Skip(BECAME_DATE);
    }
    const marked = this.marked(row, lang);
    const right = marked.mark;
    if (!right) throw new Skip('The right answer is missing');
    if (marked.options.some(Boolean)) return choiceAmong(marked, this.naming);
    const others = wrong.flatMap((column) => wrongAnswers(this.text(row, column, lang), column, right, lang));
    if (others.length > 0) return { right, wrong: others };
    return impliedChoice(right, this.text(row, question[0], lang), lang);
  }

  private figureOf(row: Row, lang: Lang, notation: Lang | undefined): Figure {
    const read = ([column]: Column[], unit: string): Figure | undefined => {
      const cell = column && row.cells[column.index];
      if (typeof cell === 'object' && 'value' in cell) return withUnit(cell, unit);
      return readFigure(this.text(row, column, lang), unit, notation);
    };
    const { question, answer, option, tolerance } = this.columns;
    const unit = this.text(row, this.columns.unit[0], lang);
    const figure = read(answer, unit);
    if (!figure) {
      const given = quoted(this.text(row, answer[0], lang));
      throw new Skip(`The answer ${given} is not a number, true or false, and there is no wrong answer`);
    }
    if (TOTAL.test(this.text(row, question[0], lang))) throw new Skip('This is a total, not a question');
    if (this.naming === 'position' && this.columns.unit.length === 0 && option[figure.value - 1]) {
      throw new Skip('The options are missing');
    }
    if (this.clean === tidy && /^[\d.,]+$/.test(unit)) {
      throw new Skip(`The unit ${quoted(unit)} is a number: if the answer has a comma, put it in quotes`);
    }
    const margin = this.text(row, tolerance[0], lang);
    const tolerancePercent = margin ? read(tolerance, '%')?.value : undefined;
    if (margin && tolerancePercent === undefined)
      throw new Skip(`The tolerance ${quoted(margin)} is no percentage`);
    return { ...figure, tolerancePercent };
  }
}

export function isBlank(cell: Cell | undefined): boolean {
  return cell === undefined || (typeof cell === 'string' && cell.trim() === '');
}

/** A comma that is not inside a number, as each language writes them. */
const LOOSE_COMMA: Record<Lang, RegExp> = { en: /\D,|,(?!\d{3}\b)/, es: /\D,|,(?!\d)/ };

/** Commas part a list, unless the right answer shows that one answer has such commas too. */
function mayBeList(text: string, right: string, lang: Lang): boolean {
  if (LOOSE_COMMA[lang].test(text) && !LOOSE_COMMA[lang].test(right)) return true;
  return /,.*,/.test(text) && !right.includes(',');
}

/** A column with a plural header, such as "wrong answers", holds a list. */
function wrongAnswers(text: string, { header, position }: Column, right: string, lang: Lang): string[] {
  if (position !== undefined || !/(answers|options|distractors|as|ores)\b/i.test(header))
    return text ? [text] : [];
  const separator = ['|', '\n', ';'].find((mark) => text.includes(mark));
  if (!separator && mayBeList(text, right, lang)) {
    throw new Skip(`${quoted(text)} is ambiguous, as one wrong answer or several: end each with |`);
  }
  return text
    .split(separator ?? '|')
    .map((each) => each.trim())
    .filter(Boolean);
}

export function tableEntries(header: Row, below: Row[], hints: TableHints): Entry[] {
  const table = new Table(header, below, hints);
  return table.rows.map((row) => ({ line: row.line, read: () => table.read(row) }));
}
