import { stripVTControlCharacters } from 'node:util';
import type { Lang } from '../../protocol/langs';
import type { Choice } from './draft';

/** Text without the invisible characters that come with copying and pasting. Line breaks stay. */
export function tidy(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[^\P{Cc}\n\t]|[\u200B\uFEFF]/gu, '')
    .replaceAll('\u00A0', ' ')
    .normalize('NFC')
    .trim();
}

/** For comparing words whatever their letter case, accents, spacing and full stop. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[‘’]/g, "'")
    .replace(/\p{Pd}/gu, '-')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/\.$/, '')
    .toLowerCase();
}

type YesAndNo = Record<Lang, [yes: string, no: string]>;
const TRUE_FALSE: YesAndNo = { en: ['True', 'False'], es: ['Verdadero', 'Falso'] };
const YES_NO: YesAndNo = { en: ['Yes', 'No'], es: ['Sí', 'No'] };

export function truthOf(word: string): boolean | undefined {
  const folded = fold(word);
  if (/^(true|t|verdader[oa]|verdad|v|cierto|yes|si)$/.test(folded)) return true;
  return /^(false|f|fals[oa]|no)$/.test(folded) ? false : undefined;
}

export function trueOrFalse(isTrue: boolean, lang: Lang, labels = TRUE_FALSE): Choice {
  const [yes, no] = labels[lang];
  return isTrue ? { right: yes, wrong: [no] } : { right: no, wrong: [yes] };
}

const OPEN_QUESTION = /^(what|which|who|how|name)\b|¿(qu[eé]|cu[aá]l|qui[eé]n|cómo) /i;
const ABOUT_LETTERS = /\b(symbol|s[ií]mbolo|numeral|romanos?|letter|letra|initial|inicial)\b/i;
const STATES_SOMETHING = /\b(is|are|has|es|son|tiene) [\p{L}\d"'«“]/iu;

/** To "What is the symbol of fluorine?" or "Symbol of fluorine", F does not mean false. */
function mayAskForLetters(question: string): boolean {
  return OPEN_QUESTION.test(question) || (ABOUT_LETTERS.test(question) && !STATES_SOMETHING.test(question));
}

/** The choice that an answer such as "Falso", "V" or "yes" implies by itself. */
export function impliedChoice(answer: string, question: string, lang: Lang): Choice | undefined {
  const isTrue = truthOf(answer);
  if (isTrue === undefined || (answer.length <= 2 && mayAskForLetters(question))) return undefined;
  return trueOrFalse(isTrue, lang, /^(yes|si|no)$/.test(fold(answer)) ? YES_NO : TRUE_FALSE);
}

export function langNamed(name: string): Lang | undefined {
  const folded = fold(name);
  if (/^(en([-_]\w+)?|eng|english|ingles)$/.test(folded)) return 'en';
  return /^(es([-_]\w+)?|spa|esp|spanish|espanol|castellano)$/.test(folded) ? 'es' : undefined;
}
