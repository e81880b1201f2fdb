import type { Ticket } from '../../../src/protocol/endpoints/matches';
import type { BotLevel, BotStrategy } from '../../../src/rules/bots';
import type { Mode } from '../../../src/rules/modes/mode';
import { api } from '../api';
import { reasonOf } from '../api/request';
import { language } from '../i18n';

/** What the player asked to play. */
export type Wish =
  | { kind: 'queue'; mode: Mode; group?: string }
  | { kind: 'invite'; mode: Mode; category?: string; rated?: boolean; onAbandon?: 'bot' }
  | { kind: 'bot'; mode: Mode; bot: BotLevel; strategy?: BotStrategy; category?: string; group?: string }
  | { kind: 'join'; roomCode: string };

export function ticketBack(): Promise<Ticket> {
  return api('POST /match/rejoin', { body: { lang: language.get() } });
}

function newTicket(wish: Wish): Promise<Ticket> {
  const lang = language.get();
  if (wish.kind === 'join') return api('POST /match/room/join', { body: { lang, roomCode: wish.roomCode } });
  const { kind, ...options } = wish;
  if (kind === 'queue') return api('POST /match/queue', { body: { ...options, lang } });
  return api('POST /match/room', { body: { ...options, lang, private: kind === 'invite' || undefined } });
}

/** A player who is in a match already is taken back to it. */
export async function ticketFor(wish: Wish): Promise<Ticket> {
  try {
    return await newTicket(wish);
  } catch (error) {
    if (reasonOf(error) === 'IN_MATCH') return ticketBack();
    throw error;
  }
}

/** The nearest wish to a seat that this page did not ask for, as after a reload. */
export function wishBehind({ kind, mode, group }: Ticket): Wish {
  if (kind === 'PRIVATE') return { kind: 'invite', mode };
  if (kind === 'BOT') return { kind: 'bot', mode, bot: 'medium', group: group ?? undefined };
  return { kind: 'queue', mode, group: group ?? undefined };
}
