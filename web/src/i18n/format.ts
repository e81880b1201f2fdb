import type { Lang } from '../../../src/protocol/langs';
import { useLang } from '.';

export interface Format {
  number: (value: number) => string;
  /** "47 million". */
  spoken: (value: number) => string;
  /** From percent points. */
  percent: (points: number) => string;
  signed: (value: number) => string;
  date: (epochMs: number) => string;
}

/** Beyond this, more digits say nothing and do not fit. */
const WILDEST_PERCENT = 99_999;

function formatIn(lang: Lang): Format {
  const numbers = (options: Intl.NumberFormatOptions): ((value: number) => string) => {
    const formatter = new Intl.NumberFormat(lang, options);
    return (value) => formatter.format(value);
  };
  const fine = numbers({ style: 'percent', maximumFractionDigits: 1 });
  const rough = numbers({ style: 'percent', maximumFractionDigits: 0 });
  const dates = new Intl.DateTimeFormat(lang, { dateStyle: 'medium', timeStyle: 'short' });
  return {
    number: numbers({ maximumFractionDigits: 3 }),
    spoken: numbers({ notation: 'compact', compactDisplay: 'long', maximumSignificantDigits: 4 }),
    percent: (points) =>
      points > WILDEST_PERCENT
        ? `>${rough(WILDEST_PERCENT / 100)}`
        : (points < 1000 ? fine : rough)(points / 100),
    signed: (value) => numbers({ signDisplay: 'exceptZero' })(value).replace('-', '−'),
    date: (epochMs) => dates.format(epochMs),
  };
}

const FORMATS: Record<Lang, Format> = { en: formatIn('en'), es: formatIn('es') };

export function useFormat(): Format {
  return FORMATS[useLang()];
}
