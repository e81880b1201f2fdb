import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { createParser } from 'eventsource-parser';
import { uniqueName, type Account, type ApiClient } from './api';
import type { Strategy } from './players';

/** A bot account, with its key as the access token. */
export async function botAccount(server: ApiClient, owner?: Account): Promise<Account> {
  owner ??= await server.register();
  const { user, apiKey } = await server.ok('POST bot-accounts', owner, { username: uniqueName('bot') });
  return { id: user.id, username: user.username, accessToken: apiKey, refreshToken: '' };
}

/** A player with nothing but HTTP, which keeps all that it is sent. */
export class HttpPlayer {
  readonly events: any[] = [];
  /** The stream, byte for byte. */
  text = '';
  lastEventId?: string;
  ended!: Promise<void>;
  private hasEnded = false;
  private readonly unread: any[] = [];
  private readonly news = new EventEmitter();
  private readonly connection = new AbortController();

  private constructor(
    private readonly server: ApiClient,
    readonly account: Account,
    readonly matchId: string,
  ) {}

  static async open(server: ApiClient, account: Account, matchId: string, headers = {}) {
    const player = new HttpPlayer(server, account, matchId);
    const response = await fetch(`${server.url}/api/match/${matchId}/events`, {
      headers: { authorization: `Bearer ${account.accessToken}`, ...headers },
      signal: player.connection.signal,
    });
    assert.equal(response.status, 200);
    assert.match(response.headers.get('content-type')!, /^text\/event-stream/);
    player.ended = player.read(response);
    return player;
  }

  get id() {
    return this.account.id;
  }

  /** The first unread event of one of these types. */
  next(...types: string[]) {
    return this.take((event) => types.includes(event.type), types.join(' or '));
  }

  state(check: (state: any) => unknown) {
    return this.take((event) => event.type === 'STATE' && check(event), check.toString());
  }

  async question() {
    return (await this.next('MATCH_START', 'QUESTION')).question;
  }

  post(move: 'ready' | 'answer' | 'leave', body?: unknown) {
    return this.server.call(`POST match/${this.matchId}/${move}`, this.account, body);
  }

  answer(question: { id: string }, answer: string | number) {
    const given = typeof answer === 'string' ? { optionId: answer } : { value: answer };
    return this.post('answer', { questionId: question.id, ...given });
  }

  /** Answers every question by the strategy, and resolves to `MATCH_END`. */
  async playOut(strategy: Strategy) {
    for (;;) {
      const event = await this.next('MATCH_START', 'QUESTION', 'MATCH_END');
      if (event.type === 'MATCH_END') return event;
      const answer = strategy(event.question);
      if (answer !== null) await this.answer(event.question, answer);
    }
  }

  async drop() {
    this.connection.abort();
    await this.ended;
  }

  private async take(fits: (event: any) => unknown, what: string) {
    while (!this.unread.some(fits)) {
      if (this.hasEnded) throw new Error(`The stream ended while waiting for ${what}`);
      await once(this.news, 'news');
    }
    return this.unread.splice(this.unread.findIndex(fits), 1)[0];
  }

  private async read(response: Response) {
    const parser = createParser({
      onEvent: ({ id, event: name, data }) => {
        const event = JSON.parse(data);
        assert.equal(name, event.type);
        this.lastEventId = id ?? this.lastEventId;
        this.events.push(event);
        this.unread.push(event);
      },
    });
    try {
      for await (const text of response.body!.pipeThrough(new TextDecoderStream())) {
        this.text += text;
        parser.feed(text);
        this.news.emit('news');
      }
    } catch (error) {
      if (!this.connection.signal.aborted) throw error;
    } finally {
      this.hasEnded = true;
      this.news.emit('news');
    }
  }
}
