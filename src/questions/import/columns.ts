import { LANGS, type Lang } from '../../protocol/langs';
import type { Figure } from './draft';
import { unreadable } from './limits';
import { fold } from './words';

/** Only a workbook has cells that are not text. */
export type Cell = string | boolean | Date | Figure;

export interface Row {
  line: number;
  cells: Cell[];
  /** Why the row cannot be trusted, if its cells could not be told apart. */
  fault?: string;
}

/** Headers as `keyOf` leaves them. */
const HEADERS = {
  question: {
    en: /^(questions?|questiontext|prompt|statement)$/,
    es: /^(preguntas?|enunciado|textodelapregunta|cuestion|afirmacion)$/,
  },
  answer: {
    en: /^(answers?|(correct|right)(answers?|options?|choice|value)?(number|letter)?|answerkey|solution)$/,
    es: /^(respuestas?|(respuestas?|opcion(es)?|letra)?correct[ao]s?|solucion)$/,
  },
  wrong: {
    en: /^((wrong|incorrect)(answers?|options?)?|distractors?)(\d+|[a-j])?$/,
    es: /^((respuestas?|opcion(es)?)?(incorrectas?|erroneas?|falsas?)|distractor(es)?)(\d+|[a-j])?$/,
  },
  option: {
    en: /^((option|choice|answer|answeroption)(\d+|[a-j])|option|choice|[a-j])$/,
    es: /^((opcion|respuesta|alternativa)(\d+|[a-j])|opcion)$/,
  },
  unit: { en: /^units?$/, es: /^unidad(es)?$/ },
  tolerance: { en: /^tolerance(percent)?$/, es: /^tolerancia$/ },
  category: { en: /^category$/, es: /^categoria$/ },
  topic: { en: /^(topic|subject)$/, es: /^(tema|asignatura|materia)$/ },
  lang: { en: /^(lang|language)$/, es: /^(idioma|lengua)$/ },
  explanation: { en: /^((answer)?explanation|feedback)$/, es: /^(explicacion|retroalimentacion)$/ },
  source: { en: /^source$/, es: /^fuente$/ },
} satisfies Record<string, Record<Lang, RegExp>>;

type Role = keyof typeof HEADERS;
const ROLES = Object.keys(HEADERS) as Role[];
const REPEATABLE: Role[] = ['wrong', 'option', 'topic'];

/** Titles and notes may stand above the header, but not without end. */
export const HEADER_SEARCH_ROWS = 50;

export interface Column {
  index: number;
  header: string;
  lang: Lang;
  /** The number or letter that ends an option's header, counted from 1. */
  position?: number;
}

export type Columns = Record<Role, Column[]>;

/** Leaves out remarks, as in "Answer 1 - max 75 characters" and "Correct answer(s)". */
function keyOf(header: string): string {
  const [name = ''] = fold(header.slice(0, 200))
    .replace(/\([^)]*\)/g, '')
    .split(/ - |:/);
  return name.replace(/#(?! ?\d)/, 'number').replace(/[^a-z\d]/g, '');
}

function positionIn(key: string): number | undefined {
  const [, digits, letter] =
    /(\d+)$|^(?:(?:answer)?option|choice|answer|opcion|respuesta|alternativa)?([a-j])$/.exec(key) ?? [];
  return letter ? positionOfLetter(letter) : digits ? Number(digits) : undefined;
}

export function positionOfLetter(letter: string): number {
  return 'abcdefghij'.indexOf(letter) + 1;
}

function columnsOf({ cells }: Row): Columns {
  const columns = Object.fromEntries(ROLES.map((role) => [role, [] as Column[]])) as Columns;
  for (const [index, header] of cells.entries()) {
    if (typeof header !== 'string' || !header) continue;
    const key = keyOf(header);
    const role = ROLES.find((each) => LANGS.some((lang) => HEADERS[each][lang].test(key)));
    if (!role) continue;
    const lang = HEADERS[role].en.test(key) ? 'en' : 'es';
    columns[role].push({ index, header, lang, position: positionIn(key) });
  }
  return columns;
}

export function isHeader(row: Row): boolean {
  const { question, answer } = columnsOf(row);
  return question.length > 0 && answer.length > 0;
}

export function readHeader(row: Row): Columns {
  const columns = columnsOf(row);
  // In "Answer, Answer, Answer, Correct", the answers are the options.
  const bare = columns.answer.filter(({ header }) => /^(answer|respuesta)$/.test(keyOf(header)));
  if (bare.length > 1 && bare.length === columns.answer.length - 1) {
    columns.option.push(...bare);
    columns.answer = columns.answer.filter((column) => !bare.includes(column));
  }
  for (const role of ROLES.filter((each) => !REPEATABLE.includes(each) && columns[each].length > 1)) {
    const names = columns[role].map(({ header }) => `"${header}"`).join(' and ');
    throw unreadable(
      `Line ${row.line} has more than one column for the ${role}: ${names}. Rename or remove one.`,
    );
  }
  for (const repeated of [columns.option, columns.wrong]) {
    repeated.sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
  }
  return columns;
}

export const NO_HEADER =
  'No header row was found. It needs a "question" and an "answer" or "correct" column ' +
  '("pregunta" and "respuesta" or "correcta"), as in the template.';
