import { stringify } from 'csv-stringify/sync';
import type { Standing } from '../protocol/endpoints/groups';
import type { Lang } from '../protocol/langs';

const HEADERS = {
  rank: { en: 'Rank', es: 'Puesto' },
  username: { en: 'Name', es: 'Nombre' },
  played: { en: 'Played', es: 'Partidas' },
  wins: { en: 'Wins', es: 'Victorias' },
  draws: { en: 'Draws', es: 'Empates' },
  losses: { en: 'Losses', es: 'Derrotas' },
  correctAnswers: { en: 'Right answers', es: 'Aciertos' },
} satisfies Partial<Record<keyof Standing, Record<Lang, string>>>;

/** Where the decimal mark is a comma, Excel splits columns at semicolons. */
const DELIMITER: Record<Lang, string> = { en: ',', es: ';' };

export function standingsCsv(standings: Standing[], lang: Lang): string {
  return stringify(standings, {
    header: true,
    columns: Object.entries(HEADERS).map(([key, names]) => ({ key, header: names[lang] })),
    delimiter: DELIMITER[lang],
    record_delimiter: 'windows',
    // Without the mark, Excel reads UTF-8 as the system's code page.
    bom: true,
    escape_formulas: true,
    // A spreadsheet may be set to split at both.
    quoted_match: /[,;]/,
  });
}
