import type { Lang } from '../../../src/protocol/langs';

/** The names that the server makes up, in English. No player can take one of them. */
const IN_SPANISH = new Map([
  ['Easy Bot', 'Bot fácil'],
  ['Medium Bot', 'Bot medio'],
  ['Hard Bot', 'Bot difícil'],
  ['Deleted player', 'Jugador eliminado'],
]);

/** A house bot or a deleted player under its name in this language. Anyone else keeps their own. */
export function namedIn<Player extends { username: string }>(lang: Lang, player: Player): Player {
  const username = lang === 'es' && IN_SPANISH.get(player.username);
  return username ? { ...player, username } : player;
}
