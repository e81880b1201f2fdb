import assert from 'node:assert/strict';
import { readTypedNumber } from '../../src/protocol/typed-number';
import { press, type Key } from '../../web/src/duel/keypad';

function keyOf(face: string): Key {
  if (face === 'erase' || face === 'sign') return { type: face };
  return { type: face.length > 1 ? 'scale' : 'character', text: face };
}

const type = (...faces: string[]) => faces.map(keyOf).reduce(press, '');

describe('the keypad', () => {
  it('puts digits before a scale that was pressed first', () => {
    assert.equal(type('4', 'million', '7'), '47 million');
  });

  it('takes a scale alone as one of it', () => {
    assert.equal(type('sign', 'thousand'), '-1 thousand');
  });

  it('swaps one scale for another, and drops one that is pressed twice', () => {
    assert.equal(type('2', 'mil', 'mil millones'), '2 mil millones');
    assert.equal(type('2', 'mil', 'mil'), '2');
  });

  it('erases a scale whole, and then digit by digit', () => {
    assert.equal(type('2', '5', 'mil millones', 'erase'), '25');
    assert.equal(type('2', '5', 'mil millones', 'erase', 'erase'), '2');
  });

  it('writes what the number reader understands', () => {
    assert.equal(readTypedNumber(type('2', ',', '5', 'millones', 'sign'), 'es'), -2_500_000);
    assert.equal(readTypedNumber(type('.', '5', 'billion', 'sign', 'sign'), 'en'), 500_000_000);
  });
});
