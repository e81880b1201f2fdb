import assert from 'node:assert/strict';
import { addQuestions, readQuestions } from '../../src/questions/add-questions';
import { loadBuiltinQuestions } from '../../src/questions/builtin/load';
import { binary, numeric, range, textsIn, useBankDatabase } from './fixtures';

async function readAll(context: any, category?: string) {
  const all = [];
  for await (const batch of readQuestions(context, category)) all.push(...batch);
  return all;
}

describe('adding many questions', () => {
  const world = useBankDatabase();
  const many = range(1200).map((index) => binary(`Question ${index}`));

  it('makes them playable before it returns, and tells its progress', async () => {
    const { bank, context } = await world.start();
    const progress: number[] = [];
    const result = await addQuestions(context, many, { onProgress: (done) => progress.push(done) });
    assert.deepEqual(result, { imported: 1200, duplicates: 0 });
    assert.equal(textsIn(bank).length, 1200);
    assert.deepEqual(progress, [250, 500, 750, 1000, 1200]);
  });

  it('counts in a dry run exactly what it then adds, and stores nothing', async () => {
    const file = [...many, binary('Question 0', undefined, { category: 'OWN' })];
    const { context } = world;
    await addQuestions(context, many.slice(0, 10));
    const expected = { imported: 1190, duplicates: 11 };
    assert.deepEqual(await addQuestions(context, file, { dryRun: true }), expected);
    assert.equal((await readAll(context)).length, 10);
    assert.deepEqual(await addQuestions(context, file), expected);
  });

  it('takes another order of options or another letter case for a copy', async () => {
    const first = binary('Capital?', ['Lima', 'Quito', 'Bogotá']);
    const copies = [
      binary('Capital?', ['Lima', 'Bogotá', 'Quito']),
      binary('CAPITAL?', ['lima', 'Quito', 'Bogotá'], { category: 'Own' }),
      { ...first, options: first.options.toReversed() },
    ];
    assert.deepEqual(await addQuestions(world.context, [first, ...copies]), { imported: 1, duplicates: 3 });
  });

  it('tells apart the same text with other options, another answer or another category', async () => {
    const distinct = [
      binary('Larger?', ['Peru', 'Chile']),
      binary('Larger?', ['Peru', 'Cuba']),
      binary('Larger?', ['Chile', 'Peru']),
      binary('Larger?', ['Peru', 'Chile'], { category: 'other' }),
      numeric('Larger?', 1),
      numeric('Larger?', 2),
    ];
    assert.deepEqual(await addQuestions(world.context, distinct), { imported: 6, duplicates: 0 });
  });

  it('brings back neither the old wording of an edited question nor a retired one', async () => {
    const { bank, editor, context } = await world.start();
    const file = [binary('tpyo'), binary('unfit')];
    await addQuestions(context, file);
    const [edited, retired] = bank.all().sort((a, b) => a.position - b.position);
    await editor.edit(edited.id, binary('typo'));
    await editor.setRetired(retired.id, true);
    assert.deepEqual(await addQuestions(context, [...file, binary('typo')]), { imported: 0, duplicates: 3 });
    assert.deepEqual(textsIn(bank), ['typo']);
  });

  it('adds just the rest when it is repeated after a failure', async () => {
    const onProgress = () => assert.fail('The power is cut');
    await assert.rejects(addQuestions(world.context, many, { onProgress }));
    assert.deepEqual(await addQuestions(world.context, many), { imported: 950, duplicates: 250 });
  });

  it('makes no copies when the same file is imported twice at once', async () => {
    const results = await Promise.all(range(2).map(() => addQuestions(world.context, many)));
    assert.equal(results[0].imported + results[1].imported, 1200);
  });

  it('reads back what was added, in its order and as it was written', async () => {
    const notes = { explanation: 'Because', source: 'A book' };
    const file = [
      numeric('¿Cuánto "mide" \\ 🌍?', -0.125, { ...notes, lang: 'es', unit: 'm', tolerancePercent: 0 }),
      ...many.map((question) => ({ ...question, ...notes, options: question.options.toReversed() })),
      binary('Elsewhere', undefined, { ...notes, category: 'Other' }),
    ];
    await addQuestions(world.context, file);
    assert.deepEqual(await readAll(world.context), file);
    assert.deepEqual(await readAll(world.context, 'OTHER'), file.slice(-1));
  });

  it('makes no copies from the export of a built-in category', async () => {
    const settings = { ...world.context.settings, builtinQuestions: true };
    const builtin = await loadBuiltinQuestions(settings);
    const started = await world.start(builtin);
    const context = { ...started.context, settings };
    const [edited, retired] = started.bank.all().filter((one, _, [first]) => one.category === first.category);
    const { key, names } = started.bank.findCategory(edited.category)!;
    await addQuestions(context, [binary('Mine', undefined, { category: names.es })]);
    await started.editor.edit(edited.id, binary('Edited', undefined, { category: key }));
    await started.editor.setRetired(retired.id, true);

    const exported = await readAll(context, names.en);
    const shippedCount = [...builtin.questions.values()].filter(({ category }) => category === key).length;
    assert.equal(exported.length, 2 * (shippedCount - 2) + 2);
    assert.deepEqual(await addQuestions(context, exported), { imported: 0, duplicates: exported.length });
  });
});
