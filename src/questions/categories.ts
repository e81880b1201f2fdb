import type { Tx } from '../db/database';
import type { BuiltinQuestions } from './builtin/load';
import { nameKeyOf } from './name-key';

/** The keys of all the names that mean this category: a built-in one has a name in each language. */
export function nameKeysFor(name: string, builtin: BuiltinQuestions): string[] {
  const nameKey = nameKeyOf(name);
  return builtin.categories.get(nameKey)?.nameKeys ?? [nameKey];
}

/** Finds how categories were first spelled. A name that is new keeps the spelling it first had here. */
export class Spellings {
  private readonly byNameKey = new Map<string, string>();

  constructor(private readonly builtin: BuiltinQuestions) {}

  /** Must come before `of` for these names. */
  async lookUp(db: Tx, names: readonly string[]): Promise<void> {
    const nameKeys = [...new Set(names)].flatMap((name) => nameKeysFor(name, this.builtin));
    const unknown = nameKeys.filter((nameKey) => !this.byNameKey.has(nameKey));
    if (unknown.length === 0) return;
    const rows = await db.category.findMany({ where: { nameKey: { in: unknown } } });
    for (const { nameKey, name } of rows) this.byNameKey.set(nameKey, name);
  }

  of(name: string): string {
    for (const nameKey of [nameKeyOf(name), ...nameKeysFor(name, this.builtin)]) {
      const spelling = this.byNameKey.get(nameKey);
      if (spelling !== undefined) return spelling;
    }
    this.byNameKey.set(nameKeyOf(name), name);
    return name;
  }
}

/** Stores the categories that are new, and gives each name's stored spelling. For `changeBank` only. */
export async function storeCategories(
  tx: Tx,
  builtin: BuiltinQuestions,
  names: readonly string[],
): Promise<Spellings> {
  const spellings = new Spellings(builtin);
  await spellings.lookUp(tx, names);
  const data = [...new Set(names)]
    .map((name) => spellings.of(name))
    .map((name) => ({ name, nameKey: nameKeyOf(name) }));
  await tx.category.createMany({ data, skipDuplicates: true });
  return spellings;
}
