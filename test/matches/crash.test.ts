import assert from 'node:assert/strict';
import { freshDatabase, type TestDatabase } from '../support/database';
import { playOut, rejoin, startMatch } from '../support/players';
import { ServerProcess } from '../support/process';
import { addKnownQuestions, right, wrong } from '../support/questions';

describe('a server process that ends in mid-match', () => {
  let database: TestDatabase;
  let server: ServerProcess;
  before(async () => {
    database = await freshDatabase();
    server = await new ServerProcess(database.env).start();
    await addKnownQuestions(server);
  });
  after(async () => {
    await server?.stop('SIGKILL');
    await database.dispose();
  });

  for (const [signal, exitCode] of [
    ['SIGKILL', null],
    ['SIGTERM', 0],
  ] as const) {
    it(`by ${signal} keeps what it announced, and resumes with the same lives and a fresh question`, async () => {
      const live = await startMatch(server, { room: 'sabotage' });
      const asked = await live.first.question();
      live.first.answer(asked, 120);
      live.second.answer(asked, 150);
      await live.first.next('QUESTION');
      // Writes keep their order, so once this result is told, the round above is stored too.
      const done = await startMatch(server);
      await Promise.all([playOut(done.first, right), playOut(done.second, wrong)]);

      assert.equal(await server.stop(signal), exitCode);
      await server.start();

      assert.equal(
        (await server.ok(`GET match/${done.matchId}`, done.first.account)).winnerId,
        done.first.id,
      );
      const first = await rejoin(server, live.first.account);
      const second = await rejoin(server, live.second.account);
      const { roundNumber, question } = await first.next('QUESTION');
      assert.deepEqual([roundNumber, (await first.state()).players[second.id].lives], [2, 60]);
      assert.notEqual(question.id, asked.id);
      first.answer(question, right(question));
      const [end] = await Promise.all([playOut(first, right), playOut(second, wrong)]);
      assert.deepEqual([end.matchId, end.winnerId], [live.matchId, first.id]);
      assert.equal((await server.ok(`GET match/${live.matchId}/replay`, first.account)).verified, true);
    });
  }
});
