import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MAX_IMPORT_BYTES } from '../../../src/protocol/endpoints/import';
import type { Account } from '../../support/api';
import { runCli } from '../../support/process';
import { useServer } from '../../support/server';
import { eventually } from '../../support/wait';
import { workbook } from './support';

describe('importing into a running server', () => {
  const server = useServer();
  let admin: Account;
  before(async () => (admin = await server.admin()));

  const upload = (file: string | Buffer, query = '', caller = admin) =>
    server.call(`POST admin/questions/import?${query}`, caller, Buffer.from(file));
  const stored = (category: string) => server.ok(`GET admin/questions?category=${category}`, admin);

  it('previews a workbook, stores it, and makes no copies the second time', async () => {
    const file = workbook({
      Hoja1: [
        ['Pregunta', 'Respuesta'],
        ['¿Cuánto?', '1.234'],
        ['¿Y esto?', 'nada'],
        ['Es así', 'V'],
      ],
    });
    const { body: dry } = await upload(file, 'filename=Repaso.xlsx&dryRun=true');
    assert.deepEqual([dry.imported, dry.skipped[0].line, dry.preview[0].correctValue], [2, 3, 1234]);
    assert.equal((await stored('Repaso')).total, 0);

    assert.deepEqual((await upload(file, 'filename=Repaso.xlsx')).body, dry);
    const { body: again } = await upload(file, 'filename=Repaso.xlsx');
    assert.deepEqual([again.imported, again.duplicates, (await stored('Repaso')).total], [0, 2, 2]);
  });

  it('stores each question once when a long file is sent twice at the same time', async () => {
    const rows = Array.from({ length: 1200 }, (_, index) => `Number ${index + 1}?,${index + 1}`);
    const file = ['question,answer', ...rows].join('\n');
    const replies = await Promise.all([upload(file, 'category=long'), upload(file, 'category=long')]);
    assert.deepEqual(replies.map(({ body }) => body.imported).sort(), [0, 1200]);
    assert.equal((await stored('long')).total, 1200);
  });

  it('refuses a player, an unreadable file and one that is too large', async () => {
    assert.equal((await upload('question,answer\nA,1', '', await server.guest())).status, 403);
    const { status, body } = await upload('%PDF-1.7');
    assert.equal(status, 400);
    assert.match(body.message, /PDF/);
    assert.equal((await upload(Buffer.alloc(MAX_IMPORT_BYTES + 1))).status, 413);
  });

  it('exports questions that it then knows as its own', async () => {
    const question = {
      type: 'NUMERIC',
      text: '=1+1?',
      category: 'out',
      lang: 'es',
      correctValue: -1.234,
      tolerancePercent: 0,
    };
    await server.ok('POST admin/questions', admin, question);
    const { headers, body: csv } = await server.call('GET admin/questions/export?category=out', admin);
    assert.match(headers.get('content-type')!, /^text\/csv/);
    assert.match(csv, /\n'=1\+1\?,-1\.2340,/);
    const { body } = await upload(csv);
    assert.deepEqual([body.imported, body.duplicates, body.preview], [0, 1, [question]]);
  });

  it('offers the template in Spanish', async () => {
    const { headers, body } = await server.call('GET admin/questions/template?lang=es', admin);
    assert.match(headers.get('content-disposition')!, /plantilla\.csv/);
    assert.match(body, /^pregunta;respuesta;/);
  });

  describe('with versus import', () => {
    let folder: string;
    before(async () => (folder = await mkdtemp(join(tmpdir(), 'versus-import-'))));
    after(() => rm(folder, { recursive: true }));

    it('shows progress and the skipped rows', async () => {
      const path = join(folder, 'typed.csv');
      await writeFile(path, 'question,answer\nHow far?,1.234\nHow so?,so');
      const { code, stdout, stderr } = await runCli(['import', path, '--lang', 'es'], server.env);
      assert.equal(code, 0, stderr);
      assert.match(stdout + stderr, /Storing questions: 1 of 1/);
      assert.match(stdout, /Skipped line 3: .*\n1 imported, 0 duplicates, 1 skipped/);
      // With PostgreSQL and no Redis, the server finds the change by its next poll.
      const question = await eventually(async () => (await stored('typed')).items[0]);
      assert.equal(question.correctValue, 1234);
    });

    it('says in one line that a file is missing, and sets up no database for it', async () => {
      const DATA_DIR = join(folder, 'data');
      const { code, stderr } = await runCli(['import', join(folder, 'none.csv')], { DATA_DIR });
      assert.equal(code, 1);
      assert.match(stderr, /^Cannot read .*none\.csv: there is no such file\n$/);
      assert.equal(existsSync(DATA_DIR), false);
    });
  });
});
