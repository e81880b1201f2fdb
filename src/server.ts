import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { createApp, defineRooms } from './app.config';
import { openCluster } from './cluster/open-cluster';
import { backupTask } from './commands/backup';
import { importTask } from './commands/import';
import { setPasswordTask } from './commands/set-password';
import { serveTasks } from './commands/task';
import { verifyAllTask } from './commands/verify';
import type { Context } from './context';
import { openDatabase } from './db/database';
import { HostError } from './host-error';
import { createTransport } from './http/transport';
import { createLogger } from './logger';
import { GameServer } from './rooms/game-server';
import { createServices, type Services } from './services';
import type { Settings } from './settings';

/** How long sockets and replies in flight get to end by themselves. */
const GOODBYE_MS = 1000;

export interface RunningServer {
  port: number;
  context: Context;
  services: Services;
  /** Set on the first start, unless `ADMIN_PASSWORD` gave one. */
  newAdminPassword: string | null;
  /** `hurry` cuts short the time that live matches get to finish. */
  stop(hurry?: AbortSignal): Promise<void>;
}

export async function startServer(settings: Settings): Promise<RunningServer> {
  const log = createLogger(settings.logLevel);
  const undoSteps: ((hurry: AbortSignal) => unknown)[] = [];
  let stopped: Promise<void> | undefined;

  async function undoAll(hurry: AbortSignal): Promise<void> {
    for (const undo of undoSteps.reverse()) {
      try {
        await undo(hurry);
      } catch (error) {
        log.error({ err: error }, 'A step of the shutdown failed');
      }
    }
  }

  try {
    const database = await openDatabase(settings, log);
    undoSteps.push(() => database.close());
    await database.claim({ shared: settings.redisUrl !== undefined });
    const cluster = await openCluster(settings, log);
    undoSteps.push(() => cluster.close());
    const context = { settings, log, database, cluster };
    const services = await createServices(context);
    undoSteps.push(() => services.close());

    const { server, transport } = createTransport(createApp(context, services), settings);
    const gameServer = new GameServer(context, transport);
    defineRooms(gameServer, services);
    undoSteps.push(() => closeConnections(server));
    // Some of Colyseus's steps wait for Redis for ever.
    undoSteps.push(() => Promise.race([gameServer.disposeRooms(), setTimeout(GOODBYE_MS)]));
    undoSteps.push((hurry) => services.rooms.stop(hurry));
    await services.rooms.start();
    await gameServer.listen(settings.port, settings.host).catch((error: unknown) => {
      throw explainListenError(error, settings);
    });
    undoSteps.push(await serveTasks(context, [backupTask, importTask, setPasswordTask, verifyAllTask]));

    // Last, so that a start that fails cannot use up the one time that the password is shown.
    const newAdminPassword = await services.accounts.ensureAdmin();
    const { port } = server.address() as AddressInfo;
    const stop = (hurry = new AbortController().signal): Promise<void> => (stopped ??= undoAll(hurry));
    return { port, context, services, newAdminPassword, stop };
  } catch (error) {
    await undoAll(AbortSignal.abort());
    throw error;
  }
}

async function closeConnections(server: Server): Promise<void> {
  await Promise.race([new Promise((resolve) => server.close(resolve)), setTimeout(GOODBYE_MS)]);
  server.closeAllConnections();
}

function explainListenError(error: unknown, { port, host }: Settings): unknown {
  switch ((error as NodeJS.ErrnoException).code) {
    case 'EADDRINUSE':
      return new HostError(`Port ${port} is in use. Stop what is using it, or set PORT to another.`);
    case 'EACCES':
      return new HostError(`This user may not listen on port ${port}. Set PORT to one above 1023.`);
    case 'EADDRNOTAVAIL':
    case 'ENOTFOUND':
    case 'EAI_AGAIN':
      return new HostError(`HOST ${host} is not an address of this machine.`);
    default:
      return error;
  }
}
