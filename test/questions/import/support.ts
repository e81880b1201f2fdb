import assert from 'node:assert/strict';
import { strToU8, zipSync } from 'fflate';
import { readFile, type FileOptions } from '../../../src/questions/import/read-file';

export const read = (file: string | Buffer, options: FileOptions = {}) =>
  readFile(Buffer.from(file), options);

/** A binary question's options with the right one first, or a numeric one's value. */
const answerOf = (question: any) =>
  question.type === 'NUMERIC'
    ? question.correctValue
    : question.options
        .toSorted((a: any, b: any) => b.isCorrect - a.isCorrect)
        .map((option: any) => option.text);

/** The questions of a file in which nothing may be skipped. */
export async function questionsIn(file: string | Buffer, options?: FileOptions): Promise<any[]> {
  const { questions, skipped } = await read(file, options);
  assert.deepEqual(skipped, []);
  return questions;
}

export const answersIn = async (file: string | Buffer, options?: FileOptions) =>
  (await questionsIn(file, options)).map(answerOf);

/** Checks which lines are skipped and why, and gives the answers of the rest. */
export async function assertSkips(
  file: string | Buffer,
  reasons: Record<number, RegExp>,
  options?: FileOptions,
) {
  const { questions, skipped } = await read(file, options);
  const lines = skipped.map(({ line }) => line).sort((a, b) => a - b);
  assert.deepEqual(lines, Object.keys(reasons).map(Number), JSON.stringify(skipped));
  for (const { line, reason } of skipped) assert.match(reason, reasons[line]);
  return questions.map(answerOf);
}

export async function assertRefused(reading: Promise<unknown>, status: number, message: RegExp) {
  await assert.rejects(reading, (error: any) => {
    assert.match(error.message, message);
    assert.equal(error.body.status, status);
    return true;
  });
}

export const zip = (parts: Record<string, string>) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])), {
      level: 1,
    }),
  );

const STYLES = { date: 1, percent: 2, customPercent: 3, literalPercent: 4 };
type Cell = string | number | boolean | { value: number; style: keyof typeof STYLES; formula?: string };

function cellXml(cell: Cell, reference: string) {
  if (typeof cell === 'number') return `<c r="${reference}"><v>${cell}</v></c>`;
  if (typeof cell === 'boolean') return `<c r="${reference}" t="b"><v>${Number(cell)}</v></c>`;
  if (typeof cell === 'string') return `<c r="${reference}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  const formula = cell.formula ? `<f>${cell.formula}</f>` : '';
  return `<c r="${reference}" s="${STYLES[cell.style]}">${formula}<v>${cell.value}</v></c>`;
}

function sheetXml(rows: Cell[][]) {
  const rowXml = (cells: Cell[], index: number) =>
    `<row r="${index + 1}">${cells.map((cell, column) => cellXml(cell, `${'ABCDEFGHIJ'[column]}${index + 1}`)).join('')}</row>`;
  return `<worksheet><sheetData>${rows.map(rowXml).join('')}</sheetData></worksheet>`;
}

export function workbook(sheets: Record<string, Cell[][]>) {
  const names = Object.keys(sheets);
  const schema = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const relation = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="${schema}/${type}" Target="${target}"/>`;
  const relations = names.map((_, index) =>
    relation(`r${index}`, 'worksheet', `worksheets/sheet${index}.xml`),
  );
  const list = names.map((name, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="r${index}"/>`);
  const styles = [0, 16, 9, 164, 165].map((format) => `<xf numFmtId="${format}"/>`);
  return zip({
    'xl/workbook.xml': `<workbook xmlns:r="${schema}"><sheets>${list.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${relations.join('')}${relation('s', 'styles', 'styles.xml')}</Relationships>`,
    'xl/styles.xml':
      '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0%"/>' +
      `<numFmt numFmtId="165" formatCode="0&quot;%&quot;"/></numFmts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name, index) => [`xl/worksheets/sheet${index}.xml`, sheetXml(sheets[name])]),
    ),
  });
}
