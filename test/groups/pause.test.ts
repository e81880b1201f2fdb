import assert from 'node:assert/strict';
import { pauseAfterMatch } from '../../web/src/groups/pause';

describe('the pause after a match in a group', () => {
  const pausesAfter = (winnerId: string | null) => [
    pauseAfterMatch('ana', { id: 'bo', isBot: false }, winnerId),
    pauseAfterMatch('bo', { id: 'ana', isBot: false }, winnerId),
  ];

  it('sends two rivals back to the queue apart, whatever the result', () => {
    assert.deepEqual(pausesAfter('ana'), [12_000, 20_000]);
    assert.deepEqual(pausesAfter('bo'), [20_000, 12_000]);
    assert.deepEqual(pausesAfter(null), [12_000, 20_000]);
  });

  it('is short after a bot, which does not queue', () => {
    assert.equal(pauseAfterMatch('ana', { id: 'bot', isBot: true }, 'bot'), 12_000);
  });
});
