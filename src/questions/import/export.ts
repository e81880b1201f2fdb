import { stringify } from 'csv-stringify/sync';
import type { QuestionInput } from '../../protocol/endpoints/questions';
import { LANGS, type Lang } from '../../protocol/langs';
import type { Cell } from './columns';
import { MAX_WRONG_ANSWERS } from './draft';
import { guardFormulas } from './formulas';

/** What a spreadsheet in each language opens without asking. */
const DIALECTS = {
  en: {
    delimiter: ',',
    decimalMark: '.',
    answers: ['question', 'answer'],
    wrong: 'wrong',
    details: ['unit', 'tolerance', 'category', 'language', 'explanation', 'source'],
  },
  es: {
    delimiter: ';',
    decimalMark: ',',
    answers: ['pregunta', 'respuesta'],
    wrong: 'incorrecta',
    details: ['unidad', 'tolerancia', 'categoría', 'idioma', 'explicación', 'fuente'],
  },
} satisfies Record<Lang, object>;

const EXAMPLES: Record<Lang, string[][]> = {
  en: [
    ['Which planet is closest to the Sun?', 'Mercury', 'Venus', 'Mars', 'Earth', '', '', 'Examples'],
    ['A hexagon has six sides.', 'True', '', '', '', '', '', 'Examples'],
    ['How long is a mile?', '1609.3', '', '', '', 'm', '5', 'Examples', '', 'A mile is 1,760 yards.'],
  ],
  es: [
    ['¿Qué planeta está más cerca del Sol?', 'Mercurio', 'Venus', 'Marte', 'La Tierra', '', '', 'Ejemplos'],
    ['Un hexágono tiene seis lados.', 'Verdadero', '', '', '', '', '', 'Ejemplos'],
    ['¿Cuánto mide una milla?', '1609,3', '', '', '', 'm', '5', 'Ejemplos', '', 'Una milla son 1760 yardas.'],
  ],
};

function headerOf(lang: Lang, wrongColumns: number): string[] {
  const { answers, wrong, details } = DIALECTS[lang];
  return [
    ...answers,
    ...Array.from({ length: wrongColumns }, (_, index) => `${wrong} ${index + 1}`),
    ...details,
  ];
}

/** An export's text is read back to the letter, and its guards against formulas are taken off. */
export function isExportHeader(cells: Cell[]): boolean {
  return LANGS.some((lang) => headerOf(lang, MAX_WRONG_ANSWERS).every((name) => cells.includes(name)));
}

/** Excel needs the byte-order mark to read UTF-8. */
function toCsv(rows: string[][], lang: Lang, bom: boolean): string {
  const { delimiter } = DIALECTS[lang];
  return stringify(rows, { bom, delimiter, record_delimiter: 'windows', quoted_match: /[\r\n]/ });
}

/** Never with exactly three decimals, which the other language reads as thousands. */
function numberCell(value: number, lang: Lang): string {
  return String(value)
    .replace(/\.\d{3}$/, '$&0')
    .replace('.', DIALECTS[lang].decimalMark);
}

function rowOf(question: QuestionInput, lang: Lang): string[] {
  const cell = (text: string | null | undefined): string => guardFormulas(text ?? '');
  const options = question.type === 'BINARY' ? question.options : [];
  const wrong = options.filter((option) => !option.isCorrect);
  const numeric = question.type === 'NUMERIC' ? question : undefined;
  return [
    cell(question.text),
    numeric ? numberCell(numeric.correctValue, lang) : cell(options.find((option) => option.isCorrect)?.text),
    ...Array.from({ length: MAX_WRONG_ANSWERS }, (_, index) => cell(wrong[index]?.text)),
    cell(numeric?.unit),
    numeric ? numberCell(numeric.tolerancePercent, lang) : '',
    ...[question.category, question.lang, question.explanation, question.source].map(cell),
  ];
}

/** The CSV in pieces. `lang` is that of the headers, the separator and the decimal mark. */
export async function* exportCsv(
  batches: AsyncIterable<QuestionInput[]>,
  lang: Lang,
): AsyncGenerator<string> {
  yield toCsv([headerOf(lang, MAX_WRONG_ANSWERS)], lang, true);
  for await (const batch of batches) {
    const rows = batch.map((question) => rowOf(question, lang));
    yield toCsv(rows, lang, false);
  }
}

export function templateCsv(lang: Lang): string {
  const header = headerOf(lang, 3);
  const rows = EXAMPLES[lang].map((example) => header.map((_, index) => example[index] ?? ''));
  return toCsv([header, ...rows], lang, true);
}
