import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import type { Database, Tx } from '../../src/db/database';
import { isDatabaseAway, isRejectedData, isUniqueViolation } from '../../src/db/errors';
import { open } from '../support/database';
import { databaseBehindProxy } from '../support/postgres-proxy';
import { eventually } from '../support/wait';

const kindsOf = (error: unknown) =>
  [isDatabaseAway(error) && 'away', isUniqueViolation(error) && 'unique', isRejectedData(error) && 'rejected']
    .filter(Boolean)
    .join(' ');
const failureOf = (work: PromiseLike<unknown>) => work.then(() => 'no error', kindsOf);

describe('a database at the end of a link', () => {
  let link: Awaited<ReturnType<typeof databaseBehindProxy>>;
  let database: Database;
  const setting = (key: string) => ({ data: { key, value: '' } });
  const isStored = async (key: string) => (await database.client.setting.count({ where: { key } })) === 1;

  before(async () => {
    link = await databaseBehindProxy();
    database = await open(link.env);
    await database.client.setting.create(setting('taken'));
  });
  afterEach(async () => {
    link.restore();
    await eventually(() => database.check());
  });
  after(async () => {
    await database.close();
    await link.dispose();
  });

  const statements: [string, string, (db: Tx) => PromiseLike<unknown>][] = [
    ['a taken key', 'unique rejected', (db) => db.setting.create(setting('taken'))],
    [
      'a taken key in SQL',
      'unique rejected',
      (db) => db.$executeRaw`INSERT INTO "Setting" VALUES ('taken', '')`,
    ],
    ['a NUL in text', 'rejected', (db) => db.setting.create(setting('a\0b'))],
    ['a null in SQL', 'rejected', (db) => db.$executeRaw`INSERT INTO "Setting" VALUES ('empty', NULL)`],
    ['a number out of range', 'rejected', (db) => db.round.count({ where: { number: 70_000 } })],
    [
      'a missing user',
      'rejected',
      (db) => db.playerStats.create({ data: { userId: 'nobody', mode: 'SABOTAGE' } }),
    ],
    ['a missing row', '', (db) => db.setting.delete({ where: { key: 'missing' } })],
    ['faulty SQL', '', (db) => db.$queryRaw`SELEC 1`],
  ];
  for (const [name, kinds, run] of statements) {
    it(`tells ${name} as "${kinds || 'a fault'}", in a transaction too`, async () => {
      assert.equal(await failureOf(run(database.client)), kinds);
      assert.equal(await failureOf(database.client.$transaction(async (tx) => run(tx))), kinds);
    });
  }

  it('takes no other failure for an outage', async () => {
    const reset = Object.assign(new Error('read ECONNRESET'), {
      code: 'ECONNRESET',
      syscall: 'read',
      errno: -104,
    });
    for (const error of [
      reset,
      new Error('Connection is closed.'),
      { code: '08006' },
      'text',
      null,
      undefined,
    ]) {
      assert.equal(kindsOf(error), '');
    }
    assert.equal(await failureOf(readFile('no such file')), '');
  });

  it('is away for every kind of call while the link is cut, and back with the first call after', async () => {
    const db = database.client;
    link.cut();
    for (const seen of [false, true]) {
      const calls = [
        db.setting.count(),
        db.$queryRaw`SELECT 1`,
        db.$transaction([db.setting.count()]),
        db.$transaction((tx) => tx.setting.count()),
      ];
      assert.deepEqual(await Promise.all(calls.map(failureOf)), Array(4).fill('away'), `seen: ${seen}`);
      assert.equal(await database.check(), false);
    }
    link.restore();
    assert.equal(await isStored('taken'), true);
    assert.equal(database.isAvailable(), true);
  });

  it('notices an outage and its end with nobody asking', async () => {
    link.cut();
    await eventually(() => !database.isAvailable());
    link.restore();
    await eventually(() => database.isAvailable());
  });

  for (const next of ['statement', 'commit']) {
    it(`stores nothing of a transaction that is cut before its next ${next}`, async () => {
      const transaction = database.client.$transaction(async (tx) => {
        await tx.setting.create(setting('half'));
        link.cut();
        await database.check();
        if (next === 'statement') await tx.setting.count();
      });
      assert.equal(await failureOf(transaction), 'away');
      link.restore();
      assert.equal(await isStored('half'), false);
    });
  }

  it('reports a commit whose reply was lost as an outage, though it is stored', async () => {
    link.loseNextCommitReply();
    const transaction = database.client.$transaction((tx) => tx.setting.create(setting('unheard')));
    assert.equal(await failureOf(transaction), 'away');
    assert.equal(await isStored('unheard'), true);
  });

  it('ends every waiting call when the link goes silent', async () => {
    link.silence();
    const calls = Array.from({ length: 200 }, (_, index) =>
      index % 2 ? database.client.setting.count() : database.client.$transaction((tx) => tx.setting.count()),
    );
    assert.deepEqual(new Set(await Promise.all(calls.map(failureOf))), new Set(['away']));
    assert.equal(database.isAvailable(), false);
  });
});
