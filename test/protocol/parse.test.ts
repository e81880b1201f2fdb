import assert from 'node:assert/strict';
import { z } from 'zod';
import { text } from '../../src/protocol/common';
import { parse } from '../../src/protocol/parse';

describe('parsing input', () => {
  it('refuses an object with an odd length, where text or a list belongs', () => {
    const shape = z.object({ name: text(30), list: z.array(z.string().max(9)).min(1) }).partial();
    const deep = JSON.parse('['.repeat(7000) + ']'.repeat(7000));
    for (const length of [{ toString: null }, [{ toString: 1 }], deep, 3]) {
      for (const input of [{ name: { length } }, { list: { length } }, { list: [{ length }] }]) {
        assert.throws(
          () => parse(shape, input),
          ({ body }) => body?.status === 400,
        );
      }
    }
  });

  it("does not blame the client for a shape's own fault", () => {
    const faulty = z.array(z.string()).refine(() => assert.fail('a fault'));
    assert.throws(() => parse(faulty, ['fine']), /AssertionError.*a fault/);
  });
});
