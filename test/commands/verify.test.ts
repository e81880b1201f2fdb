import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { encode } from 'iconv-lite';
import { readReplay } from '../../src/commands/verify';
import facts from '../stored-data/fixtures/0.1.0/facts.json';
import { temporaryFolder } from '../support/database';

describe('the file of versus verify', () => {
  const [, replay] = Object.entries(facts.replies.ana).find(([route]) => route.endsWith('/replay'))!;
  const json = JSON.stringify(replay, null, 2);
  let folder: Awaited<ReturnType<typeof temporaryFolder>>;
  before(async () => (folder = await temporaryFolder()));
  after(() => folder.dispose());

  async function read(content: string | Buffer) {
    const path = join(folder.path, 'replay.json');
    await writeFile(path, content);
    return readReplay(path);
  }

  it('reads the same as PowerShell and Notepad save it', async () => {
    for (const encoding of ['utf8', 'utf16le', 'win1252']) {
      assert.deepEqual(
        await read(encode(json.replaceAll('\n', '\r\n'), encoding, { addBOM: true })),
        await read(json),
      );
    }
  });

  it('is refused in one line that names the cause', async () => {
    await assert.rejects(read(''), { message: /^Cannot read .* as JSON: Unexpected end.*$/ });
    await assert.rejects(read(json.replace(/: \d+/, ': NaN')), {
      message: /^Cannot read .* as JSON: .*NaN.*$/,
    });
    await assert.rejects(read('{"error":"NOT_FOUND"}'), { message: /^.* is not a replay \(.*$/ });
  });
});
