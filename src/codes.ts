import { randomInt } from 'node:crypto';
import { CODE_ALPHABET, CODE_LENGTH } from './protocol/rooms';

/** A code for a private room or a group. It is their only key, so it must not be predictable. */
export function randomCode(): string {
  return Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join('');
}
