import type { Lang } from '../../src/protocol/langs';

/** The same words in every language of the bank. */
export type Text = Record<Lang, string>;

export function text(en: string, es = en): Text {
  return { en, es };
}

export function mapText(words: Text, change: (words: string) => string): Text {
  return { en: change(words.en), es: change(words.es) };
}

export function capitalise(words: string): string {
  return words.replace(/^(¿?)(\p{Ll})/u, (_, mark: string, letter: string) => mark + letter.toUpperCase());
}

/** Rounds away the digits that an estimate cannot vouch for. */
export function roughly(value: number, digits = 3): number {
  return Number(value.toPrecision(digits));
}

/** Spanish is derived from the English form, because its locale data differs between Node versions. */
function figure(value: number): Text {
  const en = value.toLocaleString('en-US', { maximumFractionDigits: 3 }).replace('-', '−');
  const grouped = Math.abs(value) < 10_000 ? en.replace(',', '') : en;
  return { en, es: grouped.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.')) };
}

/** Fills each `{name}`. Numbers are written as each language writes them, so pass a year as a string. */
export function say(en: string, es: string, values: Record<string, Text | string | number> = {}): Text {
  const fill = (pattern: string, lang: Lang): string =>
    pattern.replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = values[name];
      if (value === undefined) throw new Error(`Nothing to fill {${name}} with in "${pattern}"`);
      if (typeof value === 'string') return value;
      return (typeof value === 'number' ? figure(value) : value)[lang];
    });
  return { en: fill(en, 'en'), es: joinSpanishWords(fill(es, 'es')) };
}

/** An article that is part of a name keeps its capital, and so stays apart: "de El Cairo". */
function joinSpanishWords(sentence: string): string {
  return sentence
    .replace(/(?<=^|[ ¿])(de|a) el /gi, (_, word: string) => `${word}l `)
    .replace(/ y (?=h?[ií](?![aeo]))/gi, ' e ')
    .replace(/ o (?=h?[oó])/gi, ' u ');
}

/** "505,992 km²", or "47.3 million people" and "47,3 millones de habitantes". */
export function amount(value: number, unit: Text): Text {
  if (value < 1e6 || roughly(value, 4) !== value) return say('{value} {unit}', '{value} {unit}', { value, unit });
  const en = value < 1e9 ? '{millions} million {unit}' : '{billions} billion {unit}';
  const es = value === 1e6 ? 'un millón de {unit}' : '{millions} millones de {unit}';
  return say(en, es, { millions: value / 1e6, billions: value / 1e9, unit });
}
