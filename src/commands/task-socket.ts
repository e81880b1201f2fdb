// A command and the server that holds the embedded database speak JSON, a value a line.
import { once } from 'node:events';
import { chmod, mkdir, rm } from 'node:fs/promises';
import type { Server, Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream';
import split from 'split2';
import { ownerSockets } from '../db/embedded/folder-lock';
import { connectTo, socketPath } from '../db/private-socket';
import type { ErrorBody } from '../protocol/errors';

/** macOS allows the fewest. Node would cut a longer path short without a word. */
const LONGEST_SOCKET_PATH = 103;

export interface TaskRequest {
  task: string;
  input: unknown;
}

export type TaskReply =
  { progress: string } | { output: unknown } | { refusal: ErrorBody } | { failure: string };

/** In the data folder it is found even by a command that has another /tmp, as under systemd or Docker. */
function inDataFolder(dataDir: string): string | undefined {
  const path = join(dataDir, 'run', 'tasks');
  return process.platform !== 'win32' && Buffer.byteLength(path) <= LONGEST_SOCKET_PATH ? path : undefined;
}

async function besideDatabaseSocket(dataDir: string): Promise<string | undefined> {
  const sockets = await ownerSockets(dataDir);
  return sockets && socketPath(sockets, 'tasks');
}

export async function listenForTasks(server: Server, dataDir: string): Promise<void> {
  const path = inDataFolder(dataDir);
  try {
    if (path) {
      await rm(path, { force: true });
      await mkdir(dirname(path), { recursive: true });
      await chmod(dirname(path), 0o700);
      await once(server.listen(path), 'listening');
    }
  } catch {
    // Some drives, such as a folder shared with a virtual machine, hold no sockets.
  }
  if (!server.listening) await once(server.listen(await besideDatabaseSocket(dataDir)), 'listening');
}

export async function connectToServer(dataDir: string): Promise<Socket | undefined> {
  for (const path of [inDataFolder(dataDir), await besideDatabaseSocket(dataDir)]) {
    const socket = path && (await connectTo(path).catch(() => undefined));
    if (socket) return socket;
  }
  return undefined;
}

export function send(socket: Socket, message: TaskRequest | TaskReply): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** Ends when the socket does, for whatever reason. */
export async function* receive<Message>(socket: Socket): AsyncGenerator<Message> {
  try {
    for await (const line of pipeline(socket, split('\n'), () => {}))
      yield JSON.parse(line as string) as Message;
  } catch {
    socket.destroy();
  }
}
