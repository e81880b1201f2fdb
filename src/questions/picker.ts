import type { Lang } from '../protocol/langs';
import type { BankQuestion } from './content';
import { Shuffle, type Pool } from './pool';

/** How many questions a player's history holds, and how many of those count as just seen. */
const HISTORY_LENGTH = 150;
const JUST_SEEN = 30;

/** A draw looks at no more candidates than this, whatever the size of the bank. */
const MOST_CANDIDATES = 48;
/** Only the first few compete on variety, or a tiny category would win whenever it was its turn. */
const VARIETY_CANDIDATES = 5;
/** A category should not come back within this many rounds. */
const CATEGORY_GAP = 3;
/** Staleness is 1 for a question seen lately and 2 for one just seen. A subject met twice is worse. */
const SAME_SUBJECT = 3;

/** The positions of the questions that one player was dealt lately, newest first: `indexOf` is the fast search. */
export type History = number[];

interface Table {
  histories: readonly History[];
  langs: readonly Lang[];
  mixesCategories: boolean;
}

/** Chooses one match's questions. It turns to a pool only when those before it have run out. */
export class Picker {
  private readonly shuffles: Shuffle<BankQuestion>[];
  private readonly dealtIds = new Set<string>();
  private readonly subjects = new Set<string>();
  private readonly templates = new Set<string>();
  private readonly lastCategories: string[] = [];
  /** Once a search has found nothing that the players have not seen, later draws do not repeat it. */
  private unavoidablySeen = 0;

  constructor(
    pools: readonly Pool<BankQuestion>[],
    private readonly table: Table,
    dealt: readonly BankQuestion[],
  ) {
    this.shuffles = pools.map((pool) => new Shuffle(pool, ({ id }) => this.dealtIds.has(id)));
    for (const question of dealt) this.note(question);
  }

  pick(): BankQuestion | undefined {
    for (const shuffle of this.shuffles) {
      const question = this.bestOf(shuffle);
      if (!question) continue;
      this.note(question);
      for (const history of this.table.histories) {
        if (history.unshift(question.position) > HISTORY_LENGTH) history.pop();
      }
      return question;
    }
    return undefined;
  }

  private bestOf(shuffle: Shuffle<BankQuestion>): BankQuestion | undefined {
    let best: BankQuestion | undefined;
    let leastStale = Infinity;
    let leastAlike = Infinity;
    for (let looked = 0; looked < MOST_CANDIDATES; looked++) {
      const wantsVariety = looked < VARIETY_CANDIDATES && leastAlike > 0;
      const candidate = leastStale > this.unavoidablySeen || wantsVariety ? shuffle.look() : undefined;
      if (!candidate) break;
      const stale = this.staleness(candidate);
      if (stale > leastStale || (stale === leastStale && !wantsVariety)) continue;
      const alike = this.likeness(candidate);
      if (stale === leastStale && alike >= leastAlike) continue;
      best = candidate;
      leastStale = stale;
      leastAlike = alike;
    }
    shuffle.putBack();
    if (leastStale < SAME_SUBJECT) this.unavoidablySeen = leastStale;
    return best;
  }

  /** How much it would feel like a repeat. */
  private staleness({ subjects, position }: BankQuestion): number {
    let seen = 0;
    for (const history of this.table.histories) {
      const index = history.indexOf(position);
      if (index >= 0) seen = Math.max(seen, index < JUST_SEEN ? 2 : 1);
    }
    return subjects.some((subject) => this.subjects.has(subject)) ? seen + SAME_SUBJECT : seen;
  }

  /** How little it would add to the match. A language that a player lacks counts most. */
  private likeness({ category, template, wordings }: BankQuestion): number {
    const { langs, mixesCategories } = this.table;
    const isForeign = langs.some((lang) => !wordings[lang]);
    const sameCategory = mixesCategories && this.lastCategories.includes(category);
    const sameTemplate = template !== null && this.templates.has(template);
    return (isForeign ? 4 : 0) + (sameCategory ? 2 : 0) + (sameTemplate ? 1 : 0);
  }

  private note({ id, subjects, template, category }: BankQuestion): void {
    this.dealtIds.add(id);
    for (const subject of subjects) this.subjects.add(subject);
    if (template !== null) this.templates.add(template);
    if (this.lastCategories.push(category) > CATEGORY_GAP) this.lastCategories.shift();
  }
}
