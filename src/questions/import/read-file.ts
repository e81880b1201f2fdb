import { win32 } from 'node:path';
import type { QuestionInput } from '../../protocol/endpoints/questions';
import type { Lang } from '../../protocol/langs';
import { textOf } from '../../text-of';
import { NO_HEADER } from './columns';
import { csvEntries } from './csv';
import { Skip, toQuestion, type Entry } from './draft';
import { giftEntries } from './gift';
import { checkQuestionCount, unreadable } from './limits';
import { openTriviaEntries } from './open-trivia';
import { wrongFormat } from './workbook';
import { xlsxEntries } from './xlsx';

export interface FileOptions {
  filename?: string;
  /** Overrides the file's. */
  category?: string;
  lang?: Lang;
}

export interface FileContents {
  questions: QuestionInput[];
  skipped: { line: number; reason: string }[];
}

const DEFAULT_CATEGORY = 'General';
/** Below comments too, so that they are named as the fault and the keys are not taken for a header. */
const JSON_START = /^(?:\s*\/[/*].*\n){0,20}\s*(?:\{\s*["}]|\[\s*[{\]])/;

/** What people bring by mistake, by how the file begins. */
const OTHER_FORMATS: [RegExp, string][] = [
  // eslint-disable-next-line no-control-regex -- these are a file's first bytes
  [/^\xD0\xCF\x11\xE0/, 'an old Office file (.xls or .doc), or a workbook with a password'],
  [/^%PDF/, 'a PDF'],
  [/^\{\\rtf/, 'a rich text document (.rtf)'],
  [
    /^(\xEF\xBB\xBF)?\s*<(\?xml|!doctype|html|table|quiz)/i,
    'XML or a web page (from Moodle, export GIFT instead)',
  ],
];

/** The contents decide the format, since a file may have no name, or the wrong one. */
async function entriesOf(bytes: Buffer, extension: string, lang: Lang | undefined): Promise<Entry[]> {
  if (bytes.length === 0) throw unreadable('The file is empty.');
  const start = bytes.toString('latin1', 0, 64);
  if (start.startsWith('PK\x03\x04')) return xlsxEntries(bytes, lang);
  const other = OTHER_FORMATS.find(([signature]) => signature.test(start));
  if (other) throw wrongFormat(other[1]);

  const saved = textOf(bytes)?.replace(/\r\n?/g, '\n');
  if (saved === undefined) throw wrongFormat('neither text nor a workbook');
  // Text copied from a chat may come in a code fence. The line of its opening stays, and is counted.
  const text = /^```\w*(\n.*)\n```\s*$/s.exec(saved)?.[1] ?? saved;
  if (JSON_START.test(text)) return openTriviaEntries(text, lang);
  const table = csvEntries(text, lang);
  if (table) return table;
  if (extension === '.json') return openTriviaEntries(text, lang);
  const mayBeGift = !/^\.[ct]sv$/.test(extension) && /\{\s*([=~#]|(T|F|TRUE|FALSE)\s*[#}])/.test(text);
  if (mayBeGift || (extension === '.gift' && text.includes('{'))) return giftEntries(text, lang);
  throw unreadable(
    extension === '.gift' ? 'The file has no GIFT question, with its answers in { }.' : NO_HEADER,
  );
}

/** Takes seconds for a large file, so the server calls it through `readInWorker`. */
export async function readFile(
  bytes: Buffer,
  { filename = '', category, lang }: FileOptions,
): Promise<FileContents> {
  // Windows paths may have either slash.
  const { name, ext } = win32.parse(filename);
  const fileCategory = /^.{0,60}/u.exec(name.replaceAll('_', ' '))?.[0].trim();
  const entries = await entriesOf(bytes, ext.toLowerCase(), lang);
  if (entries.length === 0) throw unreadable('The file has no questions.');
  checkQuestionCount(entries.length);

  const contents: FileContents = { questions: [], skipped: [] };
  for (const entry of entries) {
    try {
      const draft = entry.read();
      contents.questions.push(
        toQuestion(draft, category || draft.category || fileCategory || DEFAULT_CATEGORY),
      );
    } catch (error) {
      if (!(error instanceof Skip)) throw error;
      const reason = entry.place ? `${entry.place}: ${error.message}` : error.message;
      contents.skipped.push({ line: entry.line, reason });
    }
  }
  return contents;
}
