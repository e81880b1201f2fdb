import { strFromU8, strToU8, unzipSync, zipSync, type Unzipped } from 'fflate';
import readXlsxFile from 'read-excel-file/node';
import { Refusal } from '../../protocol/errors';
import type { Cell, Row } from './columns';
import type { Figure } from './draft';
import { MAX_UNPACKED_BYTES, megabytes, tooLarge, unreadable } from './limits';
import { isBlank } from './table';

export interface Sheet {
  name: string;
  /** Those that are not blank. */
  rows: Row[];
}

const OTHER_ARCHIVES: [RegExp, string][] = [
  [/^content\.xml$/, 'an OpenDocument file (.ods or .odt)'],
  [/^Index(\/|\.zip)/, 'a Numbers or Pages file'],
  [/^word\//, 'a Word document'],
  [/^xl\/workbook\.bin$/, 'a binary Excel workbook (.xlsb)'],
];
const BUILT_IN_PERCENT_FORMATS = ['9', '10'];

export function wrongFormat(kind: string): Refusal {
  return unreadable(`This is ${kind}. Save the questions as an Excel workbook (.xlsx) or as CSV UTF-8.`);
}

/** Sizes are checked before anything is unpacked, and no part is unpacked beyond the size that it declares. */
function unpack(bytes: Uint8Array): Unzipped {
  const isRead = (name: string): boolean => /^xl\/.*\.(xml|rels)$/.test(name);
  const names: string[] = [];
  let total = 0;
  unzipSync(bytes, {
    filter: ({ name, size, originalSize }) => {
      names.push(name);
      if (isRead(name)) total += Math.max(size, originalSize);
      return false;
    },
  });
  if (!names.includes('xl/workbook.xml')) {
    const kind = OTHER_ARCHIVES.find(([part]) => names.some((name) => part.test(name)))?.[1];
    throw wrongFormat(kind ?? 'a ZIP archive with no workbook in it');
  }
  if (total > MAX_UNPACKED_BYTES) {
    throw tooLarge(`The workbook is over the limit of ${megabytes(MAX_UNPACKED_BYTES)} when unpacked`);
  }
  return unzipSync(bytes, { filter: ({ name }) => isRead(name) });
}

/** read-excel-file pads up to any address. One far off the grid overflows an array, which ends the process. */
function checkAddresses(parts: Unzipped): void {
  const offGrid = /<(?:[^\s<:]+:)?(?:c|row)\s[^<]*?\br\s*=\s*(["'])(?![A-Z]{0,3}\d{1,7}\1)/;
  if (Object.values(parts).some((part) => offGrid.test(strFromU8(part))))
    throw new Error('A cell is off the grid');
}

function attribute(tag: string, name: string): string {
  return new RegExp(`\\s${name}="([^"]*)"`).exec(tag)?.[1] ?? '';
}

/** The indexes of the cell styles that show a number as a percentage. */
function percentStyles(styles: string): Set<number> {
  const custom = (styles.match(/<(\w+:)?numFmt\s[^<>]*>/g) ?? [])
    .filter((tag) =>
      attribute(tag, 'formatCode')
        .replace(/&quot;.*?&quot;|\\./g, '')
        .includes('%'),
    )
    .map((tag) => attribute(tag, 'numFmtId'));
  const formats = new Set([...BUILT_IN_PERCENT_FORMATS, ...custom]);
  const cellStyles = styles.split(/<\/?(?:\w+:)?cellXfs\b/)[1]?.match(/<(\w+:)?xf\b[^<>]*>/g) ?? [];
  return new Set(
    cellStyles.flatMap((tag, index) => (formats.has(attribute(tag, 'numFmtId')) ? [index] : [])),
  );
}

/** A typed 71% is stored as 0.71, and read-excel-file shows no formats. So such values get their sign back. */
function markPercentages(parts: Unzipped): void {
  const styles = percentStyles(strFromU8(parts['xl/styles.xml'] ?? new Uint8Array()));
  if (styles.size === 0) return;
  const cellWithValue = /(<(?:\w+:)?c\s[^<>]*>)(?:<(?:\w+:)?f\b[^<]*(?:<\/(?:\w+:)?f>)?)?<(?:\w+:)?v>[^<]+/g;
  for (const [name, part] of Object.entries(parts)) {
    if (!name.startsWith('xl/worksheets/')) continue;
    const marked = strFromU8(part).replace(cellWithValue, (cell, tag: string) => {
      const isNumber = !/\st="(?!n")/.test(tag);
      return isNumber && styles.has(Number(/\ss="(\d+)"/.exec(tag)?.[1] ?? 0)) ? `${cell}%` : cell;
    });
    parts[name] = strToU8(marked);
  }
}

/** Spreadsheets show 15 digits, which hides the noise in a sum such as 0.1 + 0.2. */
function parseNumber(stored: string): Figure {
  const isPercent = stored.endsWith('%');
  const value = Number((parseFloat(stored) * (isPercent ? 100 : 1)).toPrecision(15));
  return isPercent ? { value, unit: '%' } : { value };
}

export async function readWorkbook(bytes: Uint8Array): Promise<Sheet[]> {
  try {
    const parts = unpack(bytes);
    checkAddresses(parts);
    markPercentages(parts);
    const sheets = await readXlsxFile(Buffer.from(zipSync(parts, { level: 0 }).buffer), { parseNumber });
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      rows: data.flatMap((values, index) => {
        const cells = values.map((value) => (value ?? '') as Cell);
        return cells.every(isBlank) ? [] : [{ line: index + 1, cells }];
      }),
    }));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw unreadable('The workbook is damaged or incomplete. Open it and save it again as .xlsx.');
  }
}
