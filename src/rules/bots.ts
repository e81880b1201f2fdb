import type { Truth } from './answers';
import type { Mode } from './modes/mode';
import type { Random } from './random';

export const BOT_LEVELS = ['easy', 'medium', 'hard'] as const;
export const BOT_STRATEGIES = ['steady', 'bold'] as const;
export type BotLevel = (typeof BOT_LEVELS)[number];
export type BotStrategy = (typeof BOT_STRATEGIES)[number];

export interface Bot {
  readonly level: BotLevel;
  readonly strategy: BotStrategy;
}

/** All that a bot is told. The opponent's answer has no place here. */
export interface BotTurn {
  readonly mode: Mode;
  readonly truth: Truth;
  readonly optionIds: readonly string[];
  readonly timeLimitMs: number;
}

export interface BotMove {
  readonly answer: string | number;
  readonly delayMs: number;
}

export declare function botMove(bot: Bot, turn: BotTurn, random: Random): BotMove;
