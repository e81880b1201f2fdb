import assert from 'node:assert/strict';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { addKnownQuestions, wrong } from '../support/questions';
import { useServer } from '../support/server';
import { choose, inRound, invite, livesOn, seeResult } from './playing';
import { useBrowser } from './support';

describe('a bot account with nothing but HTTP', () => {
  const server = useServer({ ROUND_SECONDS: '600' });
  const open = useBrowser(server);
  before(() => addKnownQuestions(server, { count: 4 }));

  /** Misses every question, and resolves to all that it was told. */
  async function playByHttp(apiKey: string, roomCode: string) {
    const bot = { accessToken: apiKey };
    const { matchId } = await server.ok('POST match/room/join', bot, { roomCode });
    const { body } = await fetch(`${server.url}/api/match/${matchId}/events`, {
      headers: { authorization: `Bearer ${apiKey}` },
    });
    const events = [];
    for await (const line of createInterface({ input: Readable.fromWeb(body as any) })) {
      if (!line.startsWith('data: ')) continue;
      const event = JSON.parse(line.slice('data: '.length));
      events.push(event);
      if (event.type === 'MATCH_FOUND') await server.ok(`POST match/${matchId}/ready`, bot);
      if (event.type === 'MATCH_START' || event.type === 'QUESTION') {
        const answer = { questionId: event.question.id, optionId: wrong(event.question) };
        await server.ok(`POST match/${matchId}/answer`, bot, answer);
      }
    }
    return events;
  }

  it('finishes an unrated match against a browser, which shows it as a bot', async () => {
    const [person, programmer] = [await server.register(), await server.register()];
    const { apiKey } = await server.ok('POST bot-accounts', programmer, { username: 'Curly' });
    const page = await open('/', { account: person });
    const link = await invite(page, 'Binary Duel');

    async function playInBrowser() {
      await inRound(page, 1);
      assert.match((await page.locator('.hud').textContent())!, /Curly\s*Bot/);
      await choose(page, 1, 'right');
      await choose(page, 2, 'wrong');
      await inRound(page, 3);
      assert.deepEqual(await livesOn(page), [2, 1]);
      await choose(page, 3, 'right');
      await seeResult(page, 'You win!');
    }
    const [events] = await Promise.all([playByHttp(apiKey, link.split('/').at(-1)!), playInBrowser()]);

    assert.equal(events.filter(({ type }) => type === 'ROUND_RESULT').length, 3);
    const { type, winnerId, ratings } = events.at(-1);
    assert.deepEqual([type, winnerId, ratings], ['MATCH_END', person.id, null]);
  });
});
