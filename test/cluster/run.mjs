// Runs the cluster tests with a new certificate. Node reads the ones that it trusts only as it starts.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

if (!process.env.TEST_DATABASE_URL) {
  console.error('Set TEST_DATABASE_URL to a PostgreSQL server on which the tests may create databases.');
  process.exit(1);
}

const folder = mkdtempSync(join(tmpdir(), 'versus-certs-'));
const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=localhost
  -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem`;
execFileSync('openssl', request.split(/\s+/), { cwd: folder, stdio: 'pipe' });

const mocha = createRequire(import.meta.url).resolve('mocha/bin/mocha.js');
const { status } = spawnSync(
  process.execPath,
  [mocha, 'test/cluster/*.cluster.ts', ...process.argv.slice(2)],
  {
    stdio: 'inherit',
    env: {
      ...process.env,
      NODE_EXTRA_CA_CERTS: join(folder, 'fullchain.pem'),
      PATH: `${process.env.PATH}:/usr/sbin`,
    },
  },
);
rmSync(folder, { recursive: true });
process.exit(status ?? 1);
