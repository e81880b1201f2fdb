import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { shareReads } from '../../src/groups/shared-reads';
import { times } from '../accounts/helpers';

describe("a group's reads", () => {
  it('are shared by a crowd, and never by someone who asks after one began', async () => {
    const database = new EventEmitter();
    let reads = 0;
    const read = shareReads(async () => {
      const number = ++reads;
      database.emit('began');
      if (number === 1) await once(database, 'answers');
      return number;
    });
    const early = times(200, () => read('ABCDEF'));
    await once(database, 'began');
    const late = times(200, () => read('ABCDEF'));
    database.emit('answers');
    assert.deepEqual([new Set(await early), new Set(await late)], [new Set([1]), new Set([2])]);
  });

  it('keep groups apart, and keep no failure', async () => {
    let isAway = true;
    const read = shareReads(async (code) => (isAway ? Promise.reject(new Error('away')) : code));
    await assert.rejects(read('A'), /away/);
    isAway = false;
    assert.deepEqual(await Promise.all([read('A'), read('B')]), ['A', 'B']);
  });
});
