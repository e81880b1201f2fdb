import type { Lang } from '../../protocol/langs';
import { HEADER_SEARCH_ROWS, isHeader, NO_HEADER } from './columns';
import { quoted, skippedEntry, type Entry } from './draft';
import { unreadable } from './limits';
import { tableEntries } from './table';
import { readWorkbook } from './workbook';

const UNNAMED_SHEET = /^(sheet|hoja) ?\d*$/i;

/** The entries of every sheet that has a header. Where several have, their names serve as categories. */
export async function xlsxEntries(bytes: Uint8Array, lang: Lang | undefined): Promise<Entry[]> {
  const sheets = (await readWorkbook(bytes)).map((sheet) => ({
    ...sheet,
    header: sheet.rows.slice(0, HEADER_SEARCH_ROWS).find(isHeader),
  }));
  const tables = sheets.filter(({ header }) => header).length;
  if (tables === 0) throw unreadable(NO_HEADER);

  return sheets.flatMap(({ name, rows, header }) => {
    const place = `Sheet ${quoted(name)}`;
    if (!header) {
      // Notes are passed over in silence, but not what looks like questions.
      const asking = rows.find(({ cells }) =>
        cells.some((cell) => typeof cell === 'string' && cell.endsWith('?')),
      );
      return asking
        ? [{ ...skippedEntry(asking.line, 'It has no header row, so none of it was read'), place }]
        : [];
    }
    const category = tables > 1 && !UNNAMED_SHEET.test(name) ? name : undefined;
    const entries = tableEntries(header, rows.slice(rows.indexOf(header) + 1), { lang, category });
    return tables > 1 ? entries.map((entry) => ({ ...entry, place })) : entries;
  });
}
