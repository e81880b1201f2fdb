import assert from 'node:assert/strict';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { Account, ApiClient } from '../../support/api';

/** A match's event stream. `next` skips to an event of these types, and gives null once the stream ends. */
export async function openEvents(server: ApiClient, { accessToken }: Account, matchId: string) {
  const { status, body } = await fetch(`${server.url}/api/match/${matchId}/events`, {
    headers: { authorization: `Bearer ${accessToken}` },
  });
  assert.equal(status, 200);
  const lines = createInterface(Readable.fromWeb(body as any))[Symbol.asyncIterator]();
  return {
    async next(...types: string[]) {
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const event = line.value.startsWith('data: ') && JSON.parse(line.value.slice(6));
        if (types.includes(event.type)) return event;
      }
      return null;
    },
  };
}
