import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { eventually } from '../../support/wait';

async function isFree(port: number) {
  const server = createServer().listen(port, '127.0.0.1');
  return once(server, 'listening').then(
    () => new Promise<boolean>((resolve) => server.close(() => resolve(true))),
    () => false,
  );
}

/** The first of `count` free ports in a row. They lie below those that the system lends to clients. */
export async function freePorts(count: number) {
  for (;;) {
    const first = 20_000 + Math.floor(Math.random() * 10_000);
    const free = await Promise.all(Array.from({ length: count }, (_, index) => isFree(first + index)));
    if (free.every(Boolean)) return first;
  }
}

function isListening(port: number) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** An installed program that serves on a loopback port. */
export class Daemon {
  child?: ChildProcess;

  constructor(
    private readonly command: string,
    private readonly args: string[],
    readonly port: number,
  ) {}

  async start() {
    const child = (this.child = spawn(this.command, this.args));
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    await once(child, 'spawn');
    await eventually(() => {
      if (child.exitCode !== null) throw new Error(`${this.command} did not start:\n${output}`);
      return isListening(this.port);
    });
    return this;
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    if (this.child?.kill(signal)) await once(this.child, 'exit');
  }
}

export function redisOn(port: number) {
  return new Daemon('redis-server', ['--bind', '127.0.0.1', '--port', String(port), '--save', ''], port);
}
