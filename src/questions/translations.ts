import { translate, type Lang } from '../protocol/langs';
import { langsOf, type Content, type Wording } from './content';
import { searchKeyOf } from './search';

/** Rewrites another language's wording so that it fits the edited question. */
type CarryOver = (wording: Wording) => Wording;

/**
 * An edit in one language, together with the question's other languages where they still ask the same
 * thing. One that might now give a wrong answer is left out.
 */
export function withOtherLanguages(before: Content, edit: Content, lang: Lang): Content {
  const edited = translate(edit.wordings, lang);
  const old = before.wordings[lang];
  const carryOver = old
    ? afterCorrection(before, old, edit, edited)
    : besideTranslation(before, edit, edited);
  if (!carryOver) return edit;
  const wordings = { ...edit.wordings };
  for (const other of langsOf(before)) {
    const wording = translate(before.wordings, other);
    // The same words under a new language were filed wrongly, and are no translation.
    const wasMisfiled = !old && wording.text === edited.text;
    if (other !== lang && !wasMisfiled) wordings[other] = carryOver(wording);
  }
  return { ...edit, wordings };
}

function afterCorrection(before: Content, old: Wording, edit: Content, edited: Wording): CarryOver | null {
  const sameText = searchKeyOf(old.text) === searchKeyOf(edited.text);
  // An explanation gives the figures, so it goes when the answer changes.
  const unexplained: CarryOver = (wording) => ({ ...wording, explanation: null });

  if (before.type === 'NUMERIC' && edit.type === 'NUMERIC') {
    if (before.correctValue === edit.correctValue) return (wording) => wording;
    return sameText && old.unit === edited.unit ? unexplained : null;
  }
  if (before.type !== 'BINARY' || edit.type !== 'BINARY') return null;

  const matches = matchOptions(old.options ?? [], edited.options ?? []);
  const wasRight = matches[edit.correctIndex] === before.correctIndex;
  if (!wasRight && (!sameText || matches[edit.correctIndex] === null)) return null;
  const reorder = reordering(matches, old.options?.length ?? 0);
  return reorder && (wasRight ? reorder : (wording) => unexplained(reorder(wording)));
}

/** A new language pairs its right option with the right one, and its wrong ones in their order. */
function besideTranslation(before: Content, edit: Content, { options = [] }: Wording): CarryOver | null {
  if (before.type === 'NUMERIC' && edit.type === 'NUMERIC') {
    return before.correctValue === edit.correctValue ? (wording) => wording : null;
  }
  if (before.type !== 'BINARY' || edit.type !== 'BINARY') return null;
  if (translate(before.wordings, 'en').options?.length !== options.length) return null;
  const matches = options.map((_, index) => (index === edit.correctIndex ? before.correctIndex : null));
  return reordering(matches, options.length);
}

/** For each edited option, the index that it had before, or null if it is new. */
function matchOptions(old: readonly string[], edited: readonly string[]): (number | null)[] {
  const matches = edited.map((option) => old.indexOf(option));
  for (const [place, option] of edited.entries()) {
    if (matches[place] !== -1) continue;
    matches[place] = old.findIndex(
      (was, index) => !matches.includes(index) && searchKeyOf(was) === searchKeyOf(option),
    );
  }
  return matches.map((index) => (index === -1 ? null : index));
}

/** Options without a match take the places that are left, in order. Null if there are too few. */
function reordering(matches: readonly (number | null)[], oldCount: number): CarryOver | null {
  if (matches.length > oldCount) return null;
  const vacant = [...Array(oldCount).keys()].filter((index) => !matches.includes(index));
  const indexes = matches.map((index) => index ?? (vacant.shift() as number));
  return (wording) => ({ ...wording, options: indexes.map((index) => wording.options?.[index] as string) });
}
