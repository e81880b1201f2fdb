import { judge } from './answers';
import { binaryDuel } from './modes/binary-duel';
import type { Mode, ModeRules } from './modes/mode';
import { precisionDuel } from './modes/precision-duel';
import { sabotage } from './modes/sabotage';

/** A frozen set of rules. Every match stores the fingerprint of the one that it was played under. */
export interface Rulebook {
  readonly fingerprint: string;
  readonly judge: typeof judge;
  readonly modes: Readonly<Partial<Record<Mode, ModeRules>>>;
}

export type DuelRules = ModeRules & Pick<Rulebook, 'judge'>;

export const CURRENT_RULES = {
  fingerprint: 'versus-1',
  judge,
  modes: { BINARY_DUEL: binaryDuel, PRECISION_DUEL: precisionDuel, SABOTAGE: sabotage },
} as const satisfies Rulebook;

/** When results change, the outgoing rulebook stays in this list so that its matches still verify. */
export const RULEBOOKS: readonly Rulebook[] = [CURRENT_RULES];

export function currentRules(mode: Mode): DuelRules {
  return { ...CURRENT_RULES.modes[mode], judge: CURRENT_RULES.judge };
}

export function findRules(fingerprint: string, mode: Mode, rulebooks = RULEBOOKS): DuelRules | undefined {
  const rulebook = rulebooks.find((candidate) => candidate.fingerprint === fingerprint);
  const rules = rulebook?.modes[mode];
  return rules && { ...rules, judge: rulebook.judge };
}
