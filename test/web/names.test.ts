import assert from 'node:assert/strict';
import { HOUSE_BOT_NAMES } from '../../src/accounts/house-bots';
import { DELETED_NAME } from '../../src/accounts/names';
import { namedIn } from '../../web/src/i18n/names';

describe('names on screen', () => {
  const names = [...Object.values(HOUSE_BOT_NAMES), DELETED_NAME, 'Easy Rider'];
  const shownIn = (lang: 'en' | 'es') => names.map((username) => namedIn(lang, { username }).username);

  it("translate those that the server makes up, and no player's own", () => {
    assert.deepEqual(shownIn('es'), [
      'Bot fácil',
      'Bot medio',
      'Bot difícil',
      'Jugador eliminado',
      'Easy Rider',
    ]);
    assert.deepEqual(shownIn('en'), names);
  });
});
