export const LANGS = ['en', 'es'] as const;
export type Lang = (typeof LANGS)[number];

/** Something written in at least one language. */
export type Translated<T> = Partial<Record<Lang, T>>;

/** The version in `lang`, or else the one that there is. */
export function translate<T>(versions: Translated<T>, lang: Lang): T {
  const version = versions[lang] ?? versions.en ?? versions.es;
  if (version === undefined) throw new Error('Written in no language');
  return version;
}
