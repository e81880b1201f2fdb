import type { Mode } from '../rules/modes/mode';

export const ROOM_NAMES = {
  BINARY_DUEL: 'binary_duel',
  PRECISION_DUEL: 'precision_duel',
  SABOTAGE: 'sabotage',
} as const satisfies Record<Mode, string>;

/** Room and group codes leave out I, O, 0 and 1, which people confuse. */
export const CODE_ALPHABET = 'ABCDEFGHJKLMNPQRSTUVWXYZ23456789';
export const CODE_LENGTH = 6;
