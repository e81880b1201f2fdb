import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Context } from '../context';
import type { Db, Tx } from '../db/database';
import type { QuestionInput } from '../protocol/endpoints/questions';
import { loadBuiltinQuestions, type BuiltinQuestions } from './builtin/load';
import { nameKeysFor, Spellings, storeCategories } from './categories';
import { asColumns, asInput, contentFromInput, langsOf, questionFromRow, type Content } from './content';
import { fingerprintsOf } from './fingerprint';
import { nameKeyOf } from './name-key';
import { announceChange, changeBank } from './revisions';

/** Small enough that live matches get the embedded database's one connection in between. */
const BATCH_SIZE = 500;

export interface AddOptions {
  dryRun?: boolean;
  onProgress?: (done: number) => void;
}

/**
 * Stores those that are not there already, and makes them playable everywhere. It commits batch by
 * batch, so after a failure the same call adds just what is missing.
 */
export async function addQuestions(
  context: Context,
  questions: readonly QuestionInput[],
  { dryRun = false, onProgress }: AddOptions = {},
): Promise<{ imported: number; duplicates: number }> {
  const db = context.database.client;
  const builtin = await loadBuiltinQuestions(context.settings);
  const isBuiltin = builtinCopyCheck(builtin);
  const rehearse = rehearsal(db, builtin);
  let imported = 0;
  let done = 0;
  for (const batch of inBatches(questions)) {
    const contents = batch.map(contentFromInput).filter((content) => !isBuiltin(content));
    imported += await (dryRun ? rehearse(contents) : store(db, builtin, contents));
    onProgress?.((done += batch.length));
    await setImmediate();
  }
  if (!dryRun) await announceChange(context);
  return { imported, duplicates: questions.length - imported };
}

function* inBatches<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += BATCH_SIZE) yield items.slice(start, start + BATCH_SIZE);
}

/** An export of a built-in category holds the built-in questions, which have no stored fingerprints. */
function builtinCopyCheck(builtin: BuiltinQuestions): (content: Content) => boolean {
  const byCategory = new Map<string, Set<string>>();
  return (content) => {
    const key = builtin.categories.get(nameKeyOf(content.category))?.key;
    if (key === undefined) return false;
    let known = byCategory.get(key);
    if (!known) {
      const shipped = [...builtin.questions.values()].filter((question) => question.category === key);
      byCategory.set(key, (known = new Set(shipped.flatMap((question) => fingerprintsOf(question, key)))));
    }
    return fingerprintsOf(content, key).some((hash) => known.has(hash));
  };
}

/** By fingerprint, the first of each that the database does not know, under its category's spelling. */
async function withoutCopies(
  db: Tx,
  spellings: Spellings,
  contents: Content[],
): Promise<Map<string, Content>> {
  const fresh = new Map<string, Content>();
  for (const content of contents) {
    const category = spellings.of(content.category);
    for (const hash of fingerprintsOf(content, category)) {
      if (!fresh.has(hash)) fresh.set(hash, { ...content, category });
    }
  }
  const known = await db.questionFingerprint.findMany({ where: { hash: { in: [...fresh.keys()] } } });
  for (const { hash } of known) fresh.delete(hash);
  return fresh;
}

/** Counts, batch after batch, what `store` would add. */
function rehearsal(db: Db, builtin: BuiltinQuestions): (contents: Content[]) => Promise<number> {
  const spellings = new Spellings(builtin);
  const counted = new Set<string>();
  return async (contents) => {
    const before = counted.size;
    await spellings.lookUp(db, categoriesOf(contents));
    for (const hash of (await withoutCopies(db, spellings, contents)).keys()) counted.add(hash);
    return counted.size - before;
  };
}

function store(db: Db, builtin: BuiltinQuestions, contents: Content[]): Promise<number> {
  return changeBank(db, contents.length, async (tx, firstRevision) => {
    const spellings = await storeCategories(tx, builtin, categoriesOf(contents));
    const fresh = await withoutCopies(tx, spellings, contents);
    const rows = [...fresh.values()].map((content, index) => ({
      ...asColumns(content),
      id: randomUUID(),
      builtin: false,
      edited: false,
      retired: false,
      position: firstRevision + index,
      revision: firstRevision + index,
    }));
    // `createMany` spends most of a large import on building its statement, on the event loop.
    await tx.$executeRaw`INSERT INTO "QuestionFingerprint" SELECT unnest(${[...fresh.keys()]}::text[])`;
    return tx.$executeRaw`
      INSERT INTO "Question"
      SELECT * FROM jsonb_populate_recordset(NULL::"Question", ${JSON.stringify(rows)}::jsonb)`;
  });
}

function categoriesOf(contents: readonly Content[]): string[] {
  return contents.map((content) => content.category);
}

/** The host's own unretired questions in batches, or with `category` all of that category's; one entry a language. */
export async function* readQuestions(context: Context, category?: string): AsyncIterable<QuestionInput[]> {
  const db = context.database.client;
  const builtin = await loadBuiltinQuestions(context.settings);
  const nameKeys = category === undefined ? undefined : nameKeysFor(category, builtin);
  const entriesOf = (contents: readonly Content[]): QuestionInput[] =>
    contents.flatMap((content) => langsOf(content).map((lang) => asInput(content, lang)));

  const where = { builtin: false, retired: false, categoryRow: nameKeys && { nameKey: { in: nameKeys } } };
  const own = await db.question.findMany({ where, select: { id: true }, orderBy: { position: 'asc' } });
  for (const batch of inBatches(own)) {
    const ids = batch.map(({ id }) => id);
    const rows = await db.question.findMany({ where: { id: { in: ids } }, orderBy: { position: 'asc' } });
    yield entriesOf(rows.map((row) => questionFromRow(row, undefined)));
  }

  if (!nameKeys || !builtin.enabled) return;
  const current = new Map(builtin.questions);
  for (const row of await db.question.findMany({ where: { builtin: true } })) {
    const shipped = builtin.questions.get(row.id);
    if (shipped || row.edited) current.set(row.id, questionFromRow(row, shipped));
  }
  const chosen = [...current.values()].filter(
    (question) => !question.retired && nameKeys.includes(nameKeyOf(question.category)),
  );
  for (const batch of inBatches(chosen)) yield entriesOf(batch);
}
