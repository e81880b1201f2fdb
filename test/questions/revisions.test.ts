import assert from 'node:assert/strict';
import { localCluster } from '../../src/cluster/local-cluster';
import { createLimits } from '../../src/http/limits';
import { createQuestions } from '../../src/questions';
import { loadBuiltinQuestions } from '../../src/questions/builtin/load';
import { eventually } from '../support/wait';
import { binary, numeric, packaged, range, shipped, textsIn, useBankDatabase } from './fixtures';

const idOf = (bank: any, text: string) =>
  bank.all().find(({ wordings }: any) => wordings.en.text === text).id;

describe('the stored bank', () => {
  const world = useBankDatabase();

  it('plays by a change as soon as it is made, and after a restart', async () => {
    const { bank, editor } = await world.start();
    const [kept, dropped] = [await editor.add(binary('one')), await editor.add(binary('two'))];
    assert.deepEqual(textsIn(bank), ['one', 'two']);
    await editor.edit(kept, binary('edited'));
    await editor.setRetired(dropped, true);
    assert.deepEqual(textsIn(bank), ['edited']);
    assert.deepEqual(textsIn((await world.start()).bank), ['edited']);
  });

  it('leaves every other question untouched by one edit', async () => {
    const { bank, editor } = await world.start();
    const [edited, other] = [await editor.add(binary('one')), await editor.add(binary('two'))];
    const before = bank.require(other);
    await editor.edit(edited, binary('edited'));
    assert.equal(bank.require(other), before);
  });

  it('loses none of the changes that several processes make at once', async () => {
    const cluster = localCluster();
    const processes = await Promise.all(
      range(3).map((index) => world.start(undefined, { ...cluster, processId: `process ${index}` })),
    );
    const categories = ['Álgebra', 'ÁLGEBRA', 'álgebra'];
    await Promise.all(
      range(30).map((index) =>
        processes[index % 3].editor.add(binary(`q${index}`, undefined, { category: categories[index % 3] })),
      ),
    );
    await eventually(() =>
      processes.every(({ bank }) => textsIn(bank, { category: 'álgebra' }).length === 30),
    );
    assert.equal(await world.context.database.client.category.count(), 1);
  });

  it('finds by itself a change that no message told of', async () => {
    const [writer, deaf] = [await world.start(), await world.start()];
    await writer.editor.add(binary('unannounced'));
    await writer.editor.setGroupsOnly('own', true);
    await eventually(() => deaf.bank.findCategory('own')?.groupsOnly);
    await eventually(() => textsIn(deaf.bank, { category: 'own' }).length === 1);
  });

  it("adds, corrects and withdraws in an upgrade, and keeps an admin's edits and retirements", async () => {
    const keys = ['corrected', 'withdrawn', 'edited', 'retired', 'adopted'];
    const { bank, editor } = await world.start(packaged(keys.map((key) => shipped(key))));
    for (const text of ['corrected en', 'withdrawn en']) await editor.store(idOf(bank, text));
    await editor.edit(idOf(bank, 'edited en'), binary('mine', undefined, { category: 'Geography' }));
    await editor.edit(idOf(bank, 'adopted en'), binary('mine too'));
    await editor.setRetired(idOf(bank, 'retired en'), true);

    const next = ['corrected', 'edited', 'retired', 'added'].map((key) =>
      shipped(key, { text: `${key} v2` }),
    );
    const upgraded = await world.start(packaged(next));
    assert.deepEqual(textsIn(upgraded.bank), ['added v2 en', 'corrected v2 en', 'mine', 'mine too']);
  });

  it('keeps a category for groups through an upgrade, also one that the upgrade makes built-in', async () => {
    const { editor } = await world.start(packaged([shipped('old')]));
    await editor.add(binary('exam', undefined, { category: 'Música' }));
    for (const category of ['geography', 'Música']) await editor.setGroupsOnly(category, true);

    const next = [shipped('old'), shipped('new'), shipped('song', { category: 'music' })];
    const upgraded = await world.start(packaged(next, { music: { en: 'Music', es: 'Música' } }));
    assert.deepEqual(textsIn(upgraded.bank), []);
    await upgraded.editor.setGroupsOnly('music', false);
    assert.deepEqual(textsIn(upgraded.bank), ['exam', 'song en']);
  });

  it('has no built-in question once they are switched off, edited or not', async () => {
    const { bank, editor } = await world.start(packaged([shipped('a'), shipped('b')]));
    await editor.edit(idOf(bank, 'a en'), binary('edited'));
    await editor.add(binary('own'));
    const off = await world.start(await loadBuiltinQuestions(world.context.settings));
    assert.deepEqual(textsIn(off.bank), ['own']);
    assert.equal(off.bank.all().length, 1);
  });

  it('starts with too few questions, and says so in one line', async () => {
    const { editor } = await world.start();
    for (const index of range(10)) await editor.add(numeric(`n${index}`));
    const lines: string[] = [];
    const context = { ...world.context, log: { warn: (line: string) => lines.push(line) } };
    (await createQuestions(context, createLimits(context))).close();
    assert.deepEqual(lines, ['Too few questions for a whole match: 0 of 15 binary. Add or import more.']);
  });
});
