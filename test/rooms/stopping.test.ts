import assert from 'node:assert/strict';
import { once } from 'node:events';
import { CLOSE_CODES } from '../../src/protocol/messages';
import { openBareSocket } from '../support/bare-socket';
import { startMatch } from '../support/players';
import { addKnownQuestions } from '../support/questions';
import { useServer } from '../support/server';

describe('a stopping server', () => {
  const server = useServer();
  before(() => addKnownQuestions(server));

  it('tells a player who is just reconnecting that the match is saved, not that the seat is gone', async () => {
    const { first } = await startMatch(server);
    const { reservation } = await server.ok('POST match/rejoin', first.account);
    const closed = once(await openBareSocket(server, reservation), 'close');
    await server.running.stop();
    assert.equal((await closed)[0], CLOSE_CODES.SUSPENDED);
  });
});
