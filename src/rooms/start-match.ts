import { randomUUID } from 'node:crypto';
import type { MatchRecord } from '../matches/match-record';
import type { Deck } from '../questions';
import { mapPair } from '../rules/pair';
import { CURRENT_RULES, currentRules } from '../rules/rulebook';
import { LiveMatch } from './live-match';
import { Play } from './stages/play';
import type { Table } from './table';

export function startMatch(table: Table): void {
  const { setup } = table;
  const record: MatchRecord = {
    id: table.state.matchId,
    setup,
    players: mapPair(table.pair, ({ user, lang }) => ({ id: user.id, kind: user.kind, lang })),
    fingerprint: CURRENT_RULES.fingerprint,
    rules: currentRules(setup.mode),
    epoch: 1,
    startedAt: new Date(),
    rounds: [],
    takeover: null,
    ending: null,
  };
  const deck = openDeck(table, record);
  const firstQuestion = deck.draw();
  // Its questions were all retired while the players waited.
  if (!firstQuestion) return table.cancel('EXPIRED');
  table.match = new LiveMatch(table, record);
  table.enter(new Play(table, table.match, deck, firstQuestion));
}

export function startRematch(table: Table): void {
  const { state, host, setup } = table;
  host.listing.remove('match', state.matchId);
  state.matchId = randomUUID();
  void host.listing.add('match', state.matchId);
  for (const seat of table.seats) {
    seat.view.assign({ lives: currentRules(setup.mode).lives, rematch: false });
    table.introduce(seat);
  }
  startMatch(table);
}

export function resumeMatch(table: Table, match: LiveMatch): void {
  const deck = openDeck(table, match.record);
  table.enter(new Play(table, match, deck, deck.draw()));
}

function openDeck(table: Table, { rules, rounds }: MatchRecord): Deck {
  return table.needs.bank.openDeck({
    type: rules.questionType,
    category: table.setup.category,
    players: table.seats.filter((seat) => seat.isHeld).map(({ user, lang }) => ({ userId: user.id, lang })),
    dealt: rounds.map(({ question }) => question.id),
  });
}
