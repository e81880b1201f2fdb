import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { Protocol } from 'colyseus.js';
import { openBareSocket } from '../support/bare-socket';
import { enter } from '../support/players';
import { addKnownQuestions } from '../support/questions';
import { useServer } from '../support/server';
import { eventually } from '../support/wait';

describe('a silent socket', () => {
  const server = useServer();
  before(() => addKnownQuestions(server));

  const queue = async () => enter(server, await server.guest(), 'joinOrCreate', 'binary_duel');

  /** colyseus.js hides pings, so this player has a bare socket. */
  async function queueSilently({ autoPong = true, silence = 500 } = {}) {
    server.setTimings({ silence });
    const account = await server.guest();
    const { reservation } = await server.ok('POST match/queue', account, { mode: 'BINARY_DUEL' });
    const socket = await openBareSocket(server, reservation, { autoPong });
    socket.send(Buffer.of(Protocol.JOIN_ROOM));
    return { account, socket };
  }

  it('keeps its place in the queue while it answers pings', async () => {
    const { account, socket } = await queueSilently();
    for (let pings = 0; pings < 3; pings++) await once(socket, 'ping');
    assert.equal((await (await queue()).next('MATCH_FOUND')).opponent.id, account.id);
  });

  it('leaves the queue when it is dead, and nobody is paired with it', async () => {
    const { account, socket } = await queueSilently({ autoPong: false });
    await once(socket, 'close');
    await eventually(async () => !(await server.running.context.cluster.map.get(`seat:${account.id}`)));
    const [first, second] = [await queue(), await queue()];
    assert.equal((await first.next('MATCH_FOUND')).opponent.id, second.id);
  });

  it('is ended when it asks for replies and never reads them', async () => {
    const { socket } = await queueSilently({ silence: 600_000 });
    const closed = once(socket, 'close');
    socket.pause();
    const ping = () => new Promise((resolve) => socket.ping(Buffer.alloc(125), true, resolve));
    for (let errors: unknown[] = []; !errors.some(Boolean);) {
      errors = await Promise.all(Array.from({ length: 1000 }, ping));
      await setImmediate();
    }
    socket.resume();
    assert.equal((await closed)[0], 1006);
  });
});
