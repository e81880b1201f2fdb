import { CsvError, parse, type Options } from 'csv-parse/sync';
import type { Lang } from '../../protocol/langs';
import { HEADER_SEARCH_ROWS, isHeader, type Row } from './columns';
import type { Entry } from './draft';
import { checkQuestionCount } from './limits';
import { isBlank, tableEntries } from './table';

/** Each delimiter, with the language whose spreadsheets write it. */
const DELIMITERS = new Map<string, Lang | undefined>([
  [',', 'en'],
  [';', 'es'],
  ['\t', undefined],
  ['|', undefined],
]);
const HEADER_SEARCH_BYTES = 64 * 1024;
const OPEN_QUOTE = 'A quote (") opens a cell and is not closed';
const EXTRA_CELLS = 'The row has more cells than the header: put quotes around text that holds the separator';

function isWellQuoted(record: Buffer, options: Options): boolean {
  try {
    parse(record, options);
    return true;
  } catch {
    return false;
  }
}

/**
 * Hands over each row that is not blank. A stray quote would swallow the lines after it, so a row of several
 * lines has to be well quoted. If it is not, its first line is a fault and reading starts again below it.
 */
function eachRow(csv: Buffer, delimiter: string, take: (row: Row) => void): void {
  const options: Options = { delimiter, record_delimiter: '\n', relax_column_count: true, ltrim: true };
  let [offset, line] = [0, 1];
  const passLine = (): void => {
    offset = csv.indexOf('\n', offset) + 1 || csv.length;
    line++;
  };
  const passEmptyLines = (): void => {
    while (csv[offset] === 0x0a) [offset, line] = [offset + 1, line + 1];
  };

  for (passEmptyLines(); offset < csv.length; passEmptyLines()) {
    const start = offset;
    const onRecord = (cells: string[], { bytes }: { bytes: number }): null => {
      const end = start + bytes;
      if (!cells.every(isBlank)) {
        const isMultiline = cells.some((cell) => cell.includes('\n'));
        if (isMultiline && !isWellQuoted(csv.subarray(offset, end), { ...options, rtrim: true })) {
          throw new CsvError('CSV_QUOTE_NOT_CLOSED', OPEN_QUOTE);
        }
        take({ line, cells });
      }
      while (offset < end) passLine();
      passEmptyLines();
      return null;
    };
    try {
      parse(csv.subarray(start), {
        ...options,
        relax_quotes: true,
        skip_empty_lines: true,
        on_record: onRecord,
      });
      return;
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      take({ line, cells: [], fault: OPEN_QUOTE });
      passLine();
    }
  }
}

/** The delimiter is the one under which a header appears, so titles and Excel's `sep=;` need no care. */
function findHeader(csv: Buffer): { delimiter: string; header: Row } | undefined {
  for (const delimiter of DELIMITERS.keys()) {
    const top: Row[] = [];
    eachRow(csv.subarray(0, HEADER_SEARCH_BYTES), delimiter, (row) => top.push(row));
    const header = top.slice(0, HEADER_SEARCH_ROWS).find(isHeader);
    if (header) return { delimiter, header };
  }
  return undefined;
}

/** A separator in unquoted text shifts the cells after it, which shows as a row longer than the others. */
function markShiftedRows(header: Row, rows: Row[]): void {
  const named = header.cells.length;
  const usual = rows.map(({ cells }) => cells.length).sort((a, b) => a - b)[(rows.length - 1) >> 1] ?? 0;
  for (const row of rows) {
    if (row.cells.length > Math.max(named, usual) || !row.cells.slice(named).every(isBlank))
      row.fault = EXTRA_CELLS;
  }
}

/** The entries of a CSV or TSV file, or undefined if it has no header. */
export function csvEntries(text: string, lang: Lang | undefined): Entry[] | undefined {
  // With spaces after it, a closing quote would be taken for part of the text.
  const csv = Buffer.from(text.replace(/(?<!")" +$/gm, '"'));
  const found = findHeader(csv);
  if (!found) return undefined;
  const { delimiter, header } = found;
  const rows: Row[] = [];
  eachRow(csv, delimiter, (row) => {
    if (row.line > header.line) checkQuestionCount(rows.push(row));
  });
  markShiftedRows(header, rows);
  return tableEntries(header, rows, { lang, dialect: DELIMITERS.get(delimiter) });
}
