import assert from 'node:assert/strict';
import { runCli } from '../support/process';

describe('versus tournament', () => {
  it('refuses a seed that is not a whole number, in one line', async () => {
    const { code, stdout, stderr } = await runCli(['tournament', '--seed', '1.5']);
    assert.deepEqual([code, stdout], [1, '']);
    assert.match(stderr, /^.*--seed.*whole number from 0 to 4294967295\.\n$/);
  });
});
