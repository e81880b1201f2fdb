import { positionOfLetter } from './columns';
import { quoted, Skip, type Choice } from './draft';
import { fold, truthOf } from './words';

/** How a table names its right options: by number or letter, or by repeating their text. */
export type Naming = 'position' | 'text' | 'unknown' | 'fromZero';

/** A row's options in the order of their columns, empty ones too, and the cell that names the right one. */
export interface Marked {
  options: string[];
  mark: string;
}

/** Kahoot's "Correct answer(s)", and headers such as "Correct letter". */
const HEADER_SAYS_POSITION = /\(s\)|#|number|numero|letter|letra|\b1-\d|at least one|al menos una/;
/** So many rows that name their option in one way, and none in the other, settle the doubtful ones. */
const ROWS_THAT_SETTLE = 3;

const LIKENESSES: ((text: string) => unknown)[] = [
  (text) => text,
  (text) => text.toLowerCase(),
  fold,
  truthOf,
  (text) => (/^-?\d+[.,]\d{1,2}$|^-?\d+$/.test(text) ? Number(text.replace(',', '.')) : undefined),
];

/** The options that the mark repeats, by the strictest likeness that finds any. */
function byText({ options, mark }: Marked): number[] {
  for (const likeness of LIKENESSES) {
    const wanted = likeness(mark);
    if (wanted === undefined) continue;
    const found = options.flatMap((option, index) => (option && likeness(option) === wanted ? [index] : []));
    if (found.length > 0) return new Set(found.map((index) => options[index])).size === 1 ? found : [];
  }
  return [];
}

/** The options that a mark such as "2", "b)", "Option 3" or "1, 3" points at. */
function byPosition({ options, mark }: Marked, naming: Naming): number[] {
  if (mark.length > 60) return [];
  // A spreadsheet with decimal commas stores "1,3" as the number 1.3.
  const list = fold(mark)
    .replace(/\.0$/, '')
    .replaceAll('.', naming === 'position' ? ',' : '.');
  const indexes = list.split(/[,;&]| and | y /).map((part) => {
    const [, digits, letter = '?'] =
      /^ ?(?:(?:option|answer|opcion|respuesta) ?)?\(?(?:(\d+)|([a-j]))\)? ?$/.exec(part) ?? [];
    return (digits ? Number(digits) : positionOfLetter(letter)) - 1;
  });
  return indexes.every((index) => options[index]) ? indexes : [];
}

export function namingOf(header: string, rows: Marked[]): Naming {
  if (HEADER_SAYS_POSITION.test(fold(header))) return 'position';
  const count = { text: 0, position: 0, zero: 0, last: 0 };
  for (const row of rows) {
    const [isText, isPosition] = [byText(row).length > 0, byPosition(row, 'unknown').length > 0];
    if (isText !== isPosition) count[isText ? 'text' : 'position']++;
    if (!isText && row.mark === '0') count.zero++;
    if (!isText && row.mark === String(row.options.length)) count.last++;
  }
  if (count.zero > 1 && count.last === 0) return 'fromZero';
  if (count.text === 0 && count.position >= ROWS_THAT_SETTLE) return 'position';
  return count.position === 0 && count.text >= ROWS_THAT_SETTLE ? 'text' : 'unknown';
}

function rightIndexes(row: Marked, naming: Naming): number[] {
  const { options, mark } = row;
  if (naming === 'fromZero' && /^\d$/.test(mark)) {
    throw new Skip('This file seems to count its options from 0: count them from 1, or use letters');
  }
  const [repeated, pointed] = [byText(row), byPosition(row, naming)];
  if (repeated.length === 0 || pointed.length === 0) return [...repeated, ...pointed];
  if (naming === 'position') return pointed;
  if (naming === 'text' || pointed.every((index) => repeated.includes(index))) return repeated;
  const other = quoted(options[pointed[0] ?? 0] ?? '');
  throw new Skip(
    `The right answer ${quoted(mark)} is ambiguous: it is an option's text, and also the position of ${other}. ` +
      `Write "option ${(repeated[0] ?? 0) + 1}" or "option ${(pointed[0] ?? 0) + 1}"`,
  );
}

/** Of several right options the first is kept, and the others are not offered as wrong. */
export function choiceAmong(row: Marked, naming: Naming): Choice {
  const indexes = rightIndexes(row, naming);
  const [right] = row.options.filter((_, index) => indexes.includes(index));
  if (!right)
    throw new Skip(`The right answer ${quoted(row.mark)} is not the text, number or letter of an option`);
  return { right, wrong: row.options.filter((option, index) => option && !indexes.includes(index)) };
}
