import type { Lang } from '../../protocol/langs';

interface Wording {
  text: string;
  explanation: string;
  source: string;
}

interface Common {
  /** Stays the same when the wording or the figure is corrected, and says nothing of the answer. */
  key: string;
  category: string;
  template: string;
  /** What it is about, such as `country:ESP`. A match avoids meeting a subject twice. */
  subjects: string[];
}

export type BuiltinQuestion =
  | (Common & { type: 'BINARY'; wordings: Record<Lang, Wording & { right: string; wrong: string[] }> })
  | (Common & {
      type: 'NUMERIC';
      correctValue: number;
      tolerancePercent: number;
      wordings: Record<Lang, Wording & { unit: string }>;
    });

/** `bank/questions.json`, which `npm run bank` writes from open data. */
export interface BuiltinBank {
  categories: Record<string, Record<Lang, string>>;
  questions: BuiltinQuestion[];
}
